// The list of moves. Whatever would spoil a question, or show a hidden card, is left out of it.
/** @import { Content, Step } from "./data" */
/** @import { Learner } from "./learner.js" */
/** @import { Viewer } from "./viewer.js" */
import { withCards } from "./cards.js";
import { fill, h, when } from "./dom.js";
import { ALL_HANDS, pathTo } from "./lesson.js";

const DEEPEST = 5;

/** @typedef {{ number: number, steps: Step[], element: HTMLElement, looks?: string }} Turn */

/** The Moves tab: a row for each step, by turns. */
export class MoveList {
  /** @type {Turn[]} */
  turns = [];
  /** Whether the reader has asked for the moves to come. */
  spoiled = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { lesson } = viewer;
    this.viewer = viewer;
    for (const step of lesson.steps.slice(1)) {
      const turn = this.turns.at(-1);
      if (turn && (step.depth || step.turn === turn.number)) turn.steps.push(step);
      else this.turns.push({ number: step.turn, steps: [step], element: h(".turn") });
    }
    this.list = h(
      ".list",
      { tabindex: 0, role: "group", "aria-label": lesson.say("ui.moves") },
      this.turns.map((turn) => turn.element),
    );
    const onclick = () => {
      this.spoiled = !this.spoiled;
      this.update();
    };
    this.toggle = h("button.link", { "data-key": "spoil", onclick });
    this.element = h(".moves", null, this.list, this.toggle);
  }

  /** The steps that spoil nothing: those that led here and, with open hands, all up to a question. */
  safeSteps() {
    const { learner, lesson } = this.viewer;
    const reached = new Set(pathTo(learner.step));
    for (const step of learner.view === ALL_HANDS ? lesson.steps : []) {
      const { parent } = step;
      if (parent && reached.has(parent) && !learner.isAsked(step) && !learner.isAsked(parent.next))
        reached.add(step);
    }
    return new Set([...reached].filter((step) => learner.sees(step) && !learner.barrier(step)));
  }

  update() {
    if (this.element.hidden) return;
    const { lesson, learner } = this.viewer;
    const safe = this.safeSteps();
    const visible = lesson.steps.filter((step) => learner.sees(step));
    const listed = this.spoiled ? new Set(visible) : safe;
    for (const turn of this.turns) {
      const shown = turn.steps.filter((step) => listed.has(step));
      const veiled = turn.steps.filter(
        (step) => !step.depth && learner.sees(step) && !listed.has(step),
      );
      const asks = learner.mode === "questions" && veiled.some((step) => learner.isAsked(step));
      const looks = [learner.view, asks, shown.map((step) => step.id)].join();
      if (turn.looks === looks) continue;
      turn.looks = looks;
      const rows = [shown.map((step) => this.row(step)), veiled[0] && this.veil(veiled[0], asks)];
      fill(turn.element, h("span.number", null, `${turn.number}`), h(".rows", null, rows));
    }
    this.toggle.hidden = safe.size === visible.length;
    this.toggle.textContent = lesson.say(this.spoiled ? "ui.hide-moves" : "ui.show-moves");
    this.point(learner.step);
  }

  /**
   * Mark the row of a step, and scroll it to the middle.
   * @param {Step} step
   */
  point(step) {
    const { list } = this;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = list.querySelector(`[data-step="${step.id}"]`);
    row?.setAttribute("aria-current", "step");
    const middle = row instanceof HTMLElement ? row.offsetTop + row.offsetHeight / 2 : 0;
    list.scrollTop = middle - list.clientHeight / 2;
  }

  /** @param {Step} step */
  row(step) {
    const { viewer } = this;
    return h(
      `button.move.${when(step.minor, "minor")}.${when(step.depth, "branch")}`,
      {
        tabindex: -1,
        "data-step": step.id,
        style: `--depth:${Math.min(step.depth, DEEPEST)}`,
        onclick: () => viewer.go(step),
      },
      moveText(viewer.learner, step),
    );
  }

  /**
   * What stands in for the moves of a turn that are not listed yet.
   * @type {(step: Step, asks: boolean) => HTMLElement}
   */
  veil(step, asks) {
    const { viewer } = this;
    const label = viewer.lesson.say("ui.hidden-turn", { n: step.turn });
    return h(
      "button.move.veil",
      { tabindex: -1, title: label, onclick: () => viewer.go(step) },
      h("span.unseen", null, label),
      asks && h("span.tag", null, viewer.lesson.say("ui.has-question")),
    );
  }
}

/**
 * A move in words. Its mark speaks of what else the hand held, so it is for those who see that.
 * @type {(learner: Learner, step: Step, explained?: boolean) => Content}
 */
export function moveText(learner, step, explained) {
  const { lesson, view } = learner;
  const mark = learner.seesMover(step) && step.mark;
  const meaning = mark && explained && h("small", null, " ", lesson.say(`mark.${mark}`));
  return [
    withCards(lesson, lesson.text(step.move, view)),
    mark && [" ", h("b.mark", { "data-mark": mark }, mark, meaning)],
  ];
}
