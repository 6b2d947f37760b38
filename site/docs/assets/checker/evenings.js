// An evening is a day that lasts until five the next morning. Its games have a score.
import { joined } from "./files.js";
import * as library from "./library.js";
import { element, settings, words } from "./page.js";
import { python } from "./python.js";

const DAWN = 5 * 3600_000;
const DAY = 24 * 3600_000;

/** The evening's date, as in 2025-03-08. */
export function eveningOf(time) {
  const day = new Date(time - DAWN);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return parts.map((number) => String(number).padStart(2, "0")).join("-");
}

export const timeOf = (evening) => new Date(`${evening}T12:00`).getTime();

export function nameOf(evening) {
  if (evening === eveningOf(Date.now())) return words.today;
  if (evening === eveningOf(Date.now() - DAY)) return words.yesterday;
  return new Date(timeOf(evening)).toLocaleDateString(settings.lang, { dateStyle: "long" });
}

/** The evening's score as a table, or nothing if no game was finished. Bots are counted apart. */
export async function scoreOf(evening, { bots }) {
  const counted = (game) => eveningOf(game.created) === evening && Boolean(game.play) === bots;
  const texts = library
    .all()
    .filter(counted)
    .map((game) => game.text);
  if (!texts.length) return [];
  const { head, rows, note } = await python.call("score", { text: joined(texts) });
  if (!rows.length) return [];
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const table = element(
    "table",
    { className: "ck-score" },
    element("caption", {}, words[bots ? "score-bots" : "score"]),
    row("th", head),
    ...rows.map((cells) => row("td", cells)),
  );
  return [table, element("p", { className: "ck-note" }, note)];
}
