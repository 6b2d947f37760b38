// The learner: where he is in a lesson, through whose eyes, and what may not be shown to him yet.
//
// His mode says what he is asked: "questions" (the author's), "watch" (nothing), "play-2" (every
// move of seat 2) or "mistakes-2". Whatever draws a step first asks here whether it may.
/** @import { Place, Step } from "./data" */
/** @import { Lesson } from "./lesson.js" */
import { ALL_HANDS, endOf, eyesOf, pathTo } from "./lesson.js";

/** @param {string} mode */
export const seatOf = (mode) => (mode.includes("-") ? +mode.split("-")[1] : null);

/** @param {Step} step */
const isFork = (step) => !!step.parent && step.parent.next !== step;

/** @param {Step} step */
const canBeBettered = (step) => !!step.mistake && !!step.question?.best;

/** The person at the page: his step, view and mode, and the questions that he has answered. */
export class Learner {
  view = ALL_HANDS;
  /**
   * The step whose question is open. He stands on the step before it.
   * @type {Step | undefined}
   */
  asked;
  /**
   * The questions that are behind him, each with whether he found the answer himself.
   * @type {Map<Step, boolean>}
   */
  answered = new Map();

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.step = lesson.start;
    const seats = lesson.data.narrowed ? [] : [...lesson.names.keys()];
    this.views = lesson.data.narrowed ? 1 : seats.length + 2;
    // A review offers the same modes whatever it found, or the menu would tell who went wrong.
    const { reviewed } = lesson.data;
    this.modes = [
      ...(reviewed || lesson.steps.some((step) => step.question?.posed) ? ["questions"] : []),
      "watch",
      ...seats.map((seat) => `play-${seat}`),
      ...(reviewed ? seats.map((seat) => `mistakes-${seat}`) : []),
    ];
    this.mode = this.modes[0];
  }

  /**
   * Whether the view may be shown this step at all.
   * @param {Step} step
   */
  sees(step) {
    if (step.imagined) return this.seesMover({ seat: step.chooser ?? null });
    return !step.hiddenFrom?.includes(this.view);
  }

  /** Whether he is shown the author's wording of a question, and not just asked for a move. */
  get hearsPrompts() {
    return this.seesNotes && !this.correcting;
  }

  /** The steps of the main line that the view has. */
  get main() {
    return this.lesson.main.filter((step) => this.sees(step));
  }

  /** Whether the author's words are shown unasked. He sees every hand. */
  get seesNotes() {
    return this.view === ALL_HANDS && !this.lesson.data.notesWait;
  }

  /**
   * The step that follows this one in its line, for the view.
   * @param {Step} step
   */
  after(step) {
    let { next } = step;
    while (next && !this.sees(next)) next = next.next;
    return next;
  }

  /**
   * This step, or else the last before it that the view has.
   * @param {Step} step
   */
  upTo(step) {
    while (step.parent && !this.sees(step)) step = step.parent;
    return step;
  }

  /** @param {{ seat: number | null }} step */
  seesMover({ seat }) {
    return this.view === ALL_HANDS || (seat !== null && this.view === eyesOf(seat));
  }

  /**
   * Whether the page stops to ask before this step.
   * @param {Step} [step]
   */
  isAsked(step) {
    if (!step?.question || this.answered.has(step)) return false;
    if (!this.sees(step) || !this.seesMover(step)) return false;
    if (this.mode === "questions") return !!step.question.posed;
    return seatOf(this.mode) === step.seat && (!this.correcting || canBeBettered(step));
  }

  /** Whether he is going through a player's mistakes. */
  get correcting() {
    return this.mode.startsWith("mistakes");
  }

  /** The next step of the main line that he is to be asked for. */
  get nextAsked() {
    return this.lesson.main.slice(this.step.trunk).find((step) => this.isAsked(step));
  }

  /**
   * The first unanswered question on the way to a step, within its turn. The step would spoil it.
   * @param {Step} step
   */
  barrier(step) {
    let barrier;
    for (let at = step; at.parent && at.turn === step.turn; at = at.parent) {
      if (this.isAsked(at)) barrier = at;
    }
    return barrier;
  }

  /** Whether a question is still to come. Telling of the later play could give its answer away. */
  get hasQuestionsLeft() {
    return this.lesson.steps.some((step) => this.isAsked(step));
  }

  /** The questions that he has to settle: the main line's, or in a puzzle those of his own line. */
  get posed() {
    const line = this.lesson.puzzle ? pathTo(endOf(this.step)) : this.lesson.main;
    return this.mode === "questions" ? line.filter((step) => step.question?.posed) : [];
  }

  /** Whether he has found every answer by himself. */
  get unaided() {
    return this.posed.every((step) => this.answered.get(step) || step.question?.task === "think");
  }

  /** Whether he stands at the end of a puzzle that he has won. */
  get solved() {
    const { lesson, step, mode, answered } = this;
    if (!lesson.puzzle || mode !== "questions" || step.next) return false;
    return pathTo(step).every((at) => answered.get(at) || !(at.question?.posed || isFork(at)));
  }

  /** The next step. After the last that he may see of a variation, the game goes on. */
  get ahead() {
    return this.after(this.step) ?? this.resumption;
  }

  /** Where the line that this variation left goes on. */
  get resumption() {
    const above = pathTo(this.step).filter((step) => step.depth < this.step.depth);
    const fork = above.at(-1);
    return fork && (this.after(fork) ?? fork);
  }

  /**
   * Go to a step, or stop short of it at a question.
   * @param {Step} step
   */
  approach(step) {
    this.asked = this.barrier(step);
    this.step = this.upTo(this.asked?.parent ?? step);
  }

  /**
   * Stand at a step, or as near to it as the view may see, and ask nothing of what led there.
   * @param {Step} step
   */
  settle(step) {
    const path = pathTo(step).filter((at) => this.sees(at));
    this.answered = new Map(path.map((at) => [at, this.answered.get(at) ?? false]));
    this.step = path[path.length - 1];
    this.asked = undefined;
  }

  /**
   * Count a question as answered, with any others on the way to the step that its answer ends at.
   * @type {(question: Step, to: Step, found: boolean) => void}
   */
  close(question, to, found) {
    const way = pathTo(to).slice(pathTo(question).length - 1);
    for (const step of [question, ...way]) this.answered.set(step, found);
  }

  restart() {
    this.settle(this.lesson.start);
    // With nothing to read first, a lesson opens on its question.
    const next = this.after(this.step);
    if (!this.step.comment.length && this.isAsked(next)) this.asked = next;
  }

  /** @param {number} view */
  look(view) {
    const { step, asked } = this;
    this.view = view;
    if (!this.sees(step)) this.settle(step);
    else this.approach(asked && this.isAsked(asked) ? asked : step);
  }

  /** @param {string} mode */
  choose(mode) {
    const seat = seatOf(mode);
    if (seat !== null) this.view = eyesOf(seat);
    else if (seatOf(this.mode) !== null) this.view = ALL_HANDS;
    this.mode = mode;
    this.settle(this.step);
  }

  /**
   * All that is needed to come back here. What is still as at the start is left out.
   * @returns {Place}
   */
  get place() {
    const found = this.lesson.puzzle
      ? this.lesson.main.filter((step) => step.question?.posed && this.answered.get(step))
      : [];
    return {
      step: this.step.id,
      ...(this.view !== ALL_HANDS && { view: `${this.view}` }),
      ...(this.mode !== this.modes[0] && { mode: this.mode }),
      ...(this.asked && !this.asked.imagined && { asked: this.asked.id }),
      ...(found.length > 0 && { found: found.map((step) => step.id).join("-") }),
    };
  }

  /** @param {Place} place */
  open({ step, view = "", mode = "", asked, found = "" }) {
    const { lesson } = this;
    this.choose(this.modes.includes(mode) ? mode : this.modes[0]);
    this.view = /^\d+$/.test(view) && +view < this.views ? +view : ALL_HANDS;
    const there = step === "last" ? lesson.end : lesson.find(step);
    if (!there) return this.restart();
    for (const solved of found.split("-").flatMap((id) => lesson.find(id) ?? []))
      this.answered.set(solved, true);
    this.settle(there);
    const question = lesson.find(asked);
    if (question?.parent && this.upTo(question.parent) === this.step && this.isAsked(question))
      this.asked = question;
  }
}
