// The memory panel: the whole deck, and where the chosen view knows each card to be.
/** @import { Code } from "./data" */
/** @import { Reading } from "./reading.js" */
import { cardName, isRed, spell, suitOf, withCards } from "./cards.js";
import { h, when } from "./dom.js";
import { ALL_HANDS } from "./game.js";

/** @param {Reading} reading */
export function drawMemory(reading) {
  const { game, step, view } = reading;
  const places = game.places(step, view);
  const tags = initials(game.names);
  const cells = [...places].map(([code, place]) => {
    const held = typeof place === "number";
    const kind = held ? "hand" : place;
    const where = game.say(`memory.${kind}`) + (held ? `: ${game.names[place]}` : "");
    const title = `${cardName(game, code)}, ${where}`;
    return h(
      `span.cell.${when(isRed(code), "red")}`,
      { role: "img", title, "aria-label": title, "data-code": code, "data-place": kind },
      h("b", null, spell(game, code)),
      held && h("span", null, tags[place]),
    );
  });
  const kinds = ["unseen", "hand", "table", "talon", when(!game.pile, "discard")];
  /** @param {string} kind */
  const key = (kind) =>
    kind && h("span", null, h("span.cell", { "data-place": kind }), game.say(`memory.${kind}`));
  return [
    h(".trumps", null, trumpsOut(reading)),
    h(".deck", { style: `--ranks:${game.faces.size}` }, cells),
    h(".legend", { "aria-hidden": true }, kinds.map(key)),
    inferences(reading).map((text) => h(".inference", null, withCards(game, text))),
  ];
}

/**
 * A trump is gone even if its rank is forgotten, and a card of a forgotten suit may have been one.
 * @param {Reading} reading
 */
function trumpsOut({ game, step, view }) {
  const { middle, buried, discard, suited } = step.scene;
  /** @param {Code[]} codes */
  const trumps = (codes) => codes.filter((code) => game.isTrump(code)).length;
  const [before, named] = [game.start, step].map((at) => game.known(at, view)("discard"));
  const lying = [...buried, ...middle.flat()];
  const gone = Math.max(trumps(named), trumps(before) + suited[1]) + trumps(lying);
  const placed = [...game.places(step, view)]
    .filter(([, place]) => place === "talon" || typeof place === "number")
    .map(([code]) => code);
  const count = game.faces.size - gone;
  const traced = Math.max(named.length, before.length + suited[0]) >= discard;
  const sure = traced && lying.every((code) => suitOf(code) !== "*");
  const unseen = count - trumps(placed);
  return game.say(sure || !unseen ? "memory.trumps" : "memory.trumps-at-most", { count, unseen });
}

/**
 * How a card in a hand came to be known. With all hands open that is by the later play.
 * @type {(reading: Reading, code: Code) => string}
 */
export function deduction({ game, step, view, expects }, code) {
  const foretells = view === ALL_HANDS && !game.data.narrowed;
  if (foretells && expects) return game.say("memory.later");
  const why = foretells
    ? game.text(game.data.deductions[step.scene.stretch][code])
    : game.say("memory.nowhere-else");
  return game.say("memory.deduced", { card: spell(game, code), why });
}

/**
 * What the cards that a seat holds face down could be; nothing if it holds none.
 * @type {(reading: Reading, seat: number) => string}
 */
export function possibilities({ game, step, view }, seat) {
  const cards = game.hand(step, view, seat).candidates.map((code) => spell(game, code));
  const values = { name: game.names[seat], cards: cards.join(" ") };
  return when(cards.length, game.say("memory.candidates", values));
}

/** @param {Reading} reading */
function inferences(reading) {
  const { game, step, view } = reading;
  const known = game.known(step, view);
  const hidden = game.names.map((_, seat) => possibilities(reading, seat));
  const deduced = known("deduced").map((code) => deduction(reading, code));
  return [...new Set([...hidden, ...deduced])].filter(Boolean);
}

/**
 * The shortest beginnings that tell the names apart, or else the seats' numbers.
 * @param {string[]} names
 */
function initials(names) {
  const cuts = [2, 3, 4].map((length) => names.map((name) => [...name].slice(0, length).join("")));
  const distinct = cuts.find((cut) => new Set(cut).size === names.length);
  return distinct ?? names.map((_, seat) => `${seat + 1}`);
}
