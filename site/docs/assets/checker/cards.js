// A card, drawn from its name as Python spells it.
import { element } from "./page.js";

export const UNSEEN = "*";

/** @param {"span" | "button"} tag */
export function card(name, tag = "span", properties = {}) {
  const [rank, suit] = name === UNSEEN ? ["*", "*"] : [name.slice(0, -1), name.at(-1)];
  return element(
    tag,
    { ...properties, className: "ck-card", dataset: { card: name, suit } },
    element("b", {}, rank === "*" ? "" : rank),
    element("i", {}, suit === "*" ? "?" : `${suit}\ufe0e`),
  );
}

/** The whole deck, a suit to a row. */
export function deck(rows, draw) {
  const row = (names) => element("div", {}, ...names.map((name) => draw(name)));
  return element("div", { className: "ck-deck" }, ...rows.map(row));
}

/** What lies on the table: each card with its cover. */
export const stacks = (lying, draw = card) =>
  lying.map((stack) => element("div", { className: "ck-stack" }, ...stack.map((one) => draw(one))));
