// The memory panel: the whole deck, and where the chosen view knows each card to be.
/** @import { Code } from "./data" */
/** @import { Learner } from "./learner.js" */
import { cardName, isRed, spell, suitOf, withCards } from "./cards.js";
import { h, when } from "./dom.js";
import { ALL_HANDS } from "./lesson.js";

/** @param {Learner} learner */
export function drawMemory(learner) {
  const { lesson, step, view } = learner;
  const places = lesson.places(step, view);
  const tags = initials(lesson.names);
  const cells = [...places].map(([code, place]) => {
    const held = typeof place === "number";
    const kind = held ? "hand" : place;
    const where = lesson.say(`memory.${kind}`) + (held ? `: ${lesson.names[place]}` : "");
    const title = `${cardName(lesson, code)}, ${where}`;
    return h(
      `span.cell.${when(isRed(code), "red")}`,
      { role: "img", title, "aria-label": title, "data-code": code, "data-place": kind },
      h("b", null, spell(lesson, code)),
      held && h("span", null, tags[place]),
    );
  });
  const kinds = ["unseen", "hand", "table", "talon", when(!lesson.pile, "discard")];
  /** @param {string} kind */
  const key = (kind) =>
    kind && h("span", null, h("span.cell", { "data-place": kind }), lesson.say(`memory.${kind}`));
  return [
    h(".trumps", null, trumpsOut(learner)),
    h(".deck", { style: `--ranks:${lesson.faces.size}` }, cells),
    h(".legend", { "aria-hidden": true }, kinds.map(key)),
    inferences(learner).map((text) => h(".inference", null, withCards(lesson, text))),
  ];
}

/**
 * A trump is gone even if its rank is forgotten, and a card of a forgotten suit may have been one.
 * @param {Learner} learner
 */
function trumpsOut({ lesson, step, view }) {
  const { middle, buried, discard, suited } = step.scene;
  /** @param {Code[]} codes */
  const trumps = (codes) => codes.filter((code) => lesson.isTrump(code)).length;
  const [before, named] = [lesson.start, step].map((at) => lesson.known(at, view)("discard"));
  const lying = [...buried, ...middle.flat()];
  const gone = Math.max(trumps(named), trumps(before) + suited[1]) + trumps(lying);
  const placed = [...lesson.places(step, view)]
    .filter(([, place]) => place === "talon" || typeof place === "number")
    .map(([code]) => code);
  const count = lesson.faces.size - gone;
  const traced = Math.max(named.length, before.length + suited[0]) >= discard;
  const sure = traced && lying.every((code) => suitOf(code) !== "*");
  const unseen = count - trumps(placed);
  return lesson.say(sure || !unseen ? "memory.trumps" : "memory.trumps-at-most", { count, unseen });
}

/**
 * How a card in a hand came to be known. With all hands open that is by the later play.
 * @type {(learner: Learner, code: Code) => string}
 */
export function deduction({ lesson, step, view, hasQuestionsLeft }, code) {
  const foretells = view === ALL_HANDS && !lesson.data.narrowed;
  if (foretells && hasQuestionsLeft) return lesson.say("memory.later");
  const why = foretells
    ? lesson.text(lesson.data.deductions[step.scene.stretch][code])
    : lesson.say("memory.nowhere-else");
  return lesson.say("memory.deduced", { card: spell(lesson, code), why });
}

/**
 * What the cards that a seat holds face down could be; nothing if it holds none.
 * @type {(learner: Learner, seat: number) => string}
 */
export function possibilities({ lesson, step, view }, seat) {
  const cards = lesson.hand(step, view, seat).candidates.map((code) => spell(lesson, code));
  const values = { name: lesson.names[seat], cards: cards.join(" ") };
  return when(cards.length, lesson.say("memory.candidates", values));
}

/** @param {Learner} learner */
function inferences(learner) {
  const { lesson, step, view } = learner;
  const known = lesson.known(step, view);
  const hidden = lesson.names.map((_, seat) => possibilities(learner, seat));
  const deduced = known("deduced").map((code) => deduction(learner, code));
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
