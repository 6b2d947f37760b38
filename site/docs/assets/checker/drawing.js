// Cards to tap. They and the table are drawn by the lessons' script, which is loaded first.
import { element, settings } from "./page.js";

export const { animate, drawTable, emptyTable } = window.Durak.drawing;
const { cardName, drawCard, spell, Backdrop } = window.Durak.drawing;

export const UNSEEN = "*";

/** What draws the cards of the game that a position is of. */
export const backdropOf = (position) => new Backdrop(position, settings.table);

/** A card's code as the reader writes it. */
export const spelt = (position, code) => spell(backdropOf(position), code);

/** A card that is a button. */
export function card(backdrop, code, properties = {}) {
  const made = drawCard(backdrop, code, "button");
  return Object.assign(made, { ariaLabel: cardName(backdrop, code) }, properties);
}

/** The whole deck, a suit to a row. */
export function deck(rows, draw) {
  const row = (codes) => element("div", {}, ...codes.map((code) => draw(code)));
  const dataset = { ranks: rows[0].length };
  return element("div", { className: "durak ck-deck", dataset }, ...rows.map(row));
}

/** A table in the surroundings that its styles need. */
export const framed = (felt) =>
  element("div", { className: "durak ck-felt" }, element("div", { className: "dk-cloth" }, felt));

/** A table to look at, with the hand of the player in the first seat. */
export function stillTable(position, hand) {
  const [felt, backdrop] = [emptyTable(), backdropOf(position)];
  const seats = position.names.map((_, seat) => ({ cards: seat ? [] : backdrop.sorted(hand) }));
  drawTable(felt, backdrop, position, seats);
  return framed(felt);
}
