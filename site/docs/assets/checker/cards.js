// Cards to tap. They and the table are drawn by the lessons' script, which is loaded first.
import { element, settings } from "./page.js";

export const { animate, drawTable, emptyTable } = window.Durak.drawing;
const { cardName, drawCard, spell, Setting } = window.Durak.drawing;

export const UNSEEN = "*";

/** What draws the cards of the game that a position is of. */
export const settingOf = (position) => new Setting(position, settings.table);

/** A card's code as the reader writes it. */
export const spelt = (position, code) => spell(settingOf(position), code);

/** A card that is a button. */
export function card(setting, code, properties = {}) {
  const made = drawCard(setting, code, "button");
  return Object.assign(made, { ariaLabel: cardName(setting, code) }, properties);
}

/** The whole deck, a suit to a row. */
export function deck(rows, draw) {
  const row = (codes) => element("div", {}, ...codes.map((code) => draw(code)));
  const dataset = { ranks: rows[0].length };
  return element("div", { className: "durak ck-deck", dataset }, ...rows.map(row));
}

/** A table in the surroundings that its styles need. */
export const framed = (felt) =>
  element(
    "div",
    { className: "durak ck-felt" },
    element("div", { className: "dk-cloth dk-compact" }, felt),
  );

/** A table to look at, with the hand of the player in the first seat. */
export function stillTable(position, hand) {
  const [felt, setting] = [emptyTable(), settingOf(position)];
  const seats = position.names.map((_, seat) => ({ cards: seat ? [] : setting.sorted(hand) }));
  drawTable(felt, setting, position, seats);
  return framed(felt);
}
