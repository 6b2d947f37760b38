// Cards: drawn for the table, set in a sentence, and named aloud.
/** @import { Code } from "./data" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Backdrop } from "./backdrop.js" */
import { h, icon, when } from "./dom.js";

/** @type {Record<string, string>} */
const SYMBOLS = { s: "♠", h: "♥", d: "♦", c: "♣", "*": "?" };
/** @type {Record<string, string>} */
export const PIPS = {
  s: "M12 0C9 5 1.5 8.5 1.5 14a5 5 0 0 0 9.3 2.5Q10.5 21 7.5 24h9Q13.5 21 13.2 16.5A5 5 0 0 0 22.5 14C22.5 8.5 15 5 12 0",
  h: "M12 23.5C9 18 .5 13.5 .5 7.2A5.9 5.9 0 0 1 12 5.5a5.9 5.9 0 0 1 11.5 1.7C23.5 13.5 15 18 12 23.5",
  d: "M12 0Q16 6.5 21.5 12Q16 17.5 12 24Q8 17.5 2.5 12Q8 6.5 12 0",
  c: "M9.5 10.2a5.3 5.3 0 1 1 5 0l-.9 1.6a5.3 5.3 0 1 1-.5 4.2Q13.4 21 16.5 24h-9Q10.6 21 10.9 16a5.3 5.3 0 1 1-.5-4.2z",
};
/** @type {Record<string, string>} */
const CROWNS = {
  J: "M3 20Q4 11 13 12Q15 5 23 4Q22 11 17 14Q20 16 21 20zM3 21.5h18V24H3z",
  Q: "M4 20L1 11Q7 17 9 13L12 7l3 6Q17 17 23 11L20 20zM4 21.5h16V24H4zM12 2a2 2 0 1 0 .01 0",
  K: "M3 20L1 7l6.5 6L11 7V5H9V3h2V1h2v2h2v2h-2v2l3.5 6L23 7l-2 13zM3 21.5h18V24H3z",
};

/** @param {Code} code */
export const rankOf = (code) => code.slice(0, -1) || "*";
/** @param {Code} code */
export const suitOf = (code) => code.slice(-1);
/** @param {Code} code */
export const isRed = (code) => "hd".includes(suitOf(code));
/** @param {Code} code */
export const isKnown = (code) => !code.includes("*");

/** @type {(backdrop: Backdrop, code: Code) => string} */
export const spell = (backdrop, code) =>
  (backdrop.faces.get(rankOf(code)) ?? "?") + SYMBOLS[suitOf(code)];

/** @type {(backdrop: Backdrop, code: Code) => string} */
export function cardName(backdrop, code) {
  if (code === "*") return backdrop.say("ui.unknown");
  const [rank, suit] = [backdrop.say(`rank.${rankOf(code)}`), backdrop.say(`of.${suitOf(code)}`)];
  return backdrop.say("ui.card", { rank, suit });
}

/** @type {(backdrop: Backdrop, codes: Code[]) => string} */
export function cardNames(backdrop, codes) {
  return codes.map((code) => cardName(backdrop, code)).join(", ") || backdrop.say("ui.empty");
}

/** @type {(backdrop: Backdrop, code: Code, tag?: string) => HTMLElement} */
export function drawCard(backdrop, code, tag = "span") {
  const [rank, pip] = [rankOf(code), PIPS[suitOf(code)]];
  if (code === "*") return h(`${tag}.card.back`, { "data-card": code });
  const looks = [
    when(isRed(code), "red"),
    when(backdrop.isTrump(code), "trump"),
    when(!isKnown(code), "vague"),
  ];
  return h(
    `${tag}.card.${looks.join(".")}`,
    { "data-card": code },
    h(`span.rank.${when(rank === "10", "ten")}`, null, backdrop.faces.get(rank) ?? "?"),
    pip ? icon(pip, "suit") : h("span.suit", null, "?"),
    pip && icon(pip, "pip"),
    pip && CROWNS[rank] && icon(CROWNS[rank], "crown"),
  );
}

/** @type {(lesson: Lesson, text: string) => (HTMLElement | string)[]} */
export function withCards(lesson, text) {
  /** @param {string} card */
  const chip = (card) => h(`b.chip.${when(/[♥♦]/.test(card), "red")}`, null, card);
  return text.split(lesson.cardInText).map((part, at) => (at % 2 ? chip(part) : part));
}
