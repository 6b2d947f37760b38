// Evenings and their scores. An evening is a day that lasts until five the next morning.
import { about, describeAll } from "./about.js";
import { recordsOf } from "./exports.js";
import * as library from "./library.js";
import { element, paragraph, settings, words } from "./page.js";
import { python } from "./python.js";

const DAWN = 5 * 3600_000;
const DAY = 24 * 3600_000;

/** The evening's date, as in 2025-03-08. */
export function eveningAt(time) {
  const day = new Date(time - DAWN);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return parts.map((number) => String(number).padStart(2, "0")).join("-");
}

/** A game belongs to the day that its record names, or else to the evening when it was begun. */
export const eveningOf = (game) => about(game)?.day ?? eveningAt(game.created);

export function nameOf(evening) {
  if (evening === eveningAt(Date.now())) return words.today;
  if (evening === eveningAt(Date.now() - DAY)) return words.yesterday;
  return new Date(`${evening}T12:00`).toLocaleDateString(settings.lang, { dateStyle: "long" });
}

/** The games that are the user's own: no friend's, and no second try. */
export const ownGames = () => library.all().filter((game) => !game.friend && !game.retry);

/** The evening's `table` games and those against the `computer`, counted apart. */
export async function scoreOf(evening) {
  await describeAll();
  const games = ownGames().filter((game) => eveningOf(game) === evening);
  return python.call("score", { games: games.flatMap(recordsOf) });
}

/** One of those two scores as a table, or nothing if no such game was finished. */
export function scoreTable(score, kind) {
  const { head, rows, note } = score[kind];
  if (!rows.length) return [];
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const table = element(
    "table",
    { className: "ck-score" },
    element("caption", {}, words[`score-${kind}`]),
    row("th", head),
    ...rows.map((cells) => row("td", cells)),
  );
  return [table, paragraph(note, "ck-note")];
}
