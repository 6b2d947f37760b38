// A lesson's seats: the hands as the chosen view knows them, and what a tap on a card does.
/** @import { Code, Seat } from "./data" */
/** @import { Viewer } from "./viewer.js" */
import { drawCard, isKnown } from "./cards.js";
import { set } from "./dom.js";
import { deduction, possibilities } from "./memory.js";

/** @type {(viewer: Viewer) => Seat[]} */
export function seatsOf(viewer) {
  const { lesson, step, view } = viewer.learner;
  return lesson.names.map((_, seat) => ({
    cards: lesson.hand(step, view, seat).cards,
    draw: (code, at) => drawHeld(viewer, seat, code, at),
  }));
}

/**
 * A tap picks a card for an answer, or else tells how it is known or what it could be.
 * @type {(viewer: Viewer, seat: number, code: Code, at: number) => HTMLElement}
 */
function drawHeld(viewer, seat, code, at) {
  const { lesson, learner, quiz } = viewer;
  const card = drawCard(lesson, code);
  if (quiz) {
    if (quiz.step.seat !== seat) return card;
    card.classList.toggle("dk-picked", quiz.picked.has(at));
    card.classList.add("dk-handy");
    return set(card, { onclick: () => quiz.pick(at) });
  }
  const deduced = lesson.known(learner.step, learner.view)("deduced").includes(code);
  if (isKnown(code) && !deduced) return card;
  const title = deduced ? deduction(learner, code) : possibilities(learner, seat);
  card.classList.add(deduced ? "dk-deduced" : "dk-handy");
  return set(card, { title, onclick: () => viewer.explain(title) });
}
