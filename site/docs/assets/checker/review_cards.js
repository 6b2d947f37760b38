// The review of a game against the bots: the moments that mattered, each to be tried again.
import { stillTable } from "./drawing.js";
import { action, buttonRow, element, explain, find, paragraph, part } from "./page.js";
import { settings, words } from "./page.js";
import { python } from "./python.js";
import { cachedFor, cacheFor } from "./storage.js";

const panel = part("review");
const [waiting, summary, moments] = [".ck-loading", "p", "ol"].map((name) => find(panel, name));
let reviewed;

function option(kind, { label, chance, figure }) {
  const share = Math.round(100 * chance);
  return element(
    "div",
    { className: `ck-option ck-${kind}`, style: `--share: ${share}%` },
    element("small", {}, words[kind]),
    element("b", {}, label),
    element("span", {}, figure),
  );
}

function moment({ title, position, hand, played, better, said, moves }, retry) {
  const again = action(words.retry, () => retry(moves), { dataset: { do: "from-here" } });
  return element(
    "li",
    { className: "ck-moment" },
    element("h3", {}, title),
    stillTable(position, hand),
    option("played", played),
    option("better", better),
    paragraph(said),
    buttonRow(again),
  );
}

export function hideReview() {
  panel.hidden = true;
  reviewed = undefined;
  moments.replaceChildren();
}

/** `retry` is given how many of the game's moves to keep. */
export async function showReview(game, retry) {
  const of = `${game.stamp} ${settings.lang}`;
  if (reviewed === of) return;
  reviewed = of;
  panel.hidden = waiting.hidden = false;
  summary.textContent = "";
  moments.replaceChildren();
  let review = cachedFor("review", of);
  try {
    review ??= await python.call("review", { play: game.play });
    cacheFor("review", of, review);
  } catch (error) {
    review = { summary: explain(error), moments: [] };
  }
  if (reviewed !== of) return;
  waiting.hidden = true;
  summary.textContent = review.summary;
  moments.replaceChildren(...review.moments.map((one) => moment(one, retry)));
}
