// An exercise on the table: Python refuses a wrong move with its reason, and plays the opponent.
import { Board } from "./board.js";
import { button, element, find, part, wire } from "./page.js";
import { python } from "./python.js";

const PAUSE = 700;
const panel = part("exercise");
const verdict = element("p", { className: "ck-verdict ck-callout", role: "status" });
const board = new Board(panel, (move) => advance(move));
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE));

/** @type {Exercise | undefined} */
let exercise;
/** @type {Play} */
let play;

function show(view) {
  board.show(view);
  verdict.textContent = view.right ?? view.wrong ?? "";
  verdict.dataset.right = String(Boolean(view.right));
  button(panel, "hint").disabled = !view.turns.length;
  button(panel, "onward").classList.toggle("ck-main", view.over);
  if (verdict.textContent) button(panel, "onward").scrollIntoView({ block: "nearest" });
}

async function advance(move = undefined) {
  const mine = exercise;
  let view;
  do {
    const given = { play, to_the_end: mine.toTheEnd, move: view ? undefined : move };
    [view] = await Promise.all([python.call("attempt", given), view && pause()]);
    if (mine !== exercise) return;
    if (view.closing) {
      board.show({ ...view.closing, hands: view.hands, turns: [] });
      await pause();
      if (mine !== exercise) return;
    }
    play = view.play;
    show(view);
  } while (view.waiting);
  if (view.right) mine.solved?.();
}

/** @param {Exercise} given */
export async function begin(given) {
  exercise = { ...given };
  play = given.play;
  await advance();
  find(panel, "h2").textContent = given.title;
  find(panel, ".ck-task").textContent = given.task;
  panel.hidden = false;
}

export function hideExercise() {
  exercise = undefined;
  panel.hidden = true;
}

find(panel, ".ck-advice").after(verdict);
wire(panel, {
  async hint() {
    const asked = play;
    const advice = await python.call("hint", { play });
    if (play === asked) board.suggest(advice);
  },
  restart: () => begin(exercise),
  onward: () => exercise.onward(),
});
