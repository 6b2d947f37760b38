// A sheet on which cards are put in their places by taps: a position to set up, or one player's hand.
import { card, deck, backdropOf, spelt } from "./drawing.js";
import { element, find, formSheet, paragraph, part, words } from "./page.js";

/** A field for a number of cards. */
export const countField = (properties) =>
  element("input", { type: "number", min: 0, max: 52, required: true, ...properties });

/**
 * A hand, the talon or the pile. `unseen` cards are counted in a field, and `tapped` ones are not.
 * @typedef {{name: string, cards?: string[], unseen?: number}} Place
 */

/**
 * `take` is given the places once they are filled, and may fail with a complaint.
 * @param {View} view The game's deck and backdrop.
 * @param {{title: string, note: string, submit: string, free: string[]}} sheet Only `free` cards can be tapped.
 * @param {Place[]} places
 */
export function askForCards({ position, rows }, { title, note, submit, free }, places, take) {
  const backdrop = backdropOf(position);
  const tapped = places.filter((place) => place.cards);
  let [current] = tapped;

  function row(place) {
    const chooser = element("input", { type: "radio", name: "place", checked: place === current });
    chooser.onchange = () => {
      current = place;
      draw();
    };
    const ariaLabel = `${place.name}: ${words["unseen-cards"]}`;
    const count = countField({ value: place.unseen, ariaLabel });
    count.oninput = () => (place.unseen = count.valueAsNumber);
    const name = element("span", {}, element("b", {}, place.name), " ", element("output", {}));
    const choosing = place.cards && tapped.length > 1;
    const label = element("label", { className: "ck-rule" }, choosing ? chooser : "", name);
    return element("div", { className: "ck-size" }, label, place.unseen === undefined ? "" : count);
  }

  function tap(code) {
    const held = current.cards.includes(code);
    for (const place of tapped) place.cards = place.cards.filter((other) => other !== code);
    if (!held) current.cards.push(code);
    draw();
  }

  function draw() {
    places.forEach(({ cards = [] }, at) => {
      const names = cards.map((code) => spelt(position, code));
      lines[at].querySelector("output").textContent = names.join(" ");
    });
    for (const [code, drawn] of cardsDrawn) {
      const holder = tapped.find((place) => place.cards.includes(code));
      drawn.ariaPressed = String(holder === current);
      drawn.classList.toggle("ck-grey", Boolean(holder) && holder !== current);
    }
    find(part("sheet"), ".ck-fault").textContent = "";
  }

  const cardsDrawn = new Map();
  const drawCard = (code) => {
    const properties = { disabled: !free.includes(code), onclick: () => tap(code) };
    cardsDrawn.set(code, card(backdrop, code, properties));
    return cardsDrawn.get(code);
  };
  const lines = places.map(row);
  const fields = [paragraph(note, "ck-note"), ...lines, deck(rows, drawCard)];
  formSheet({ title, submit }, fields, () => take(places));
  draw();
}
