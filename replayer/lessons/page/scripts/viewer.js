// One viewer: its parts put together, and what the reader can do with it.
/** @import { Place, Step, Verdict } from "./data" */
import { writeAddress } from "./address.js";
import { Controls } from "./controls.js";
import { h } from "./dom.js";
import { eyesOf, Lesson } from "./lesson.js";
import { animate } from "./motion.js";
import { Panels } from "./panels.js";
import { Quiz } from "./quiz.js";
import { Learner } from "./learner.js";
import { Graph } from "./review.js";
import { seatsOf } from "./seats.js";
import { StoryPanel } from "./story.js";
import { drawTable, emptyTable } from "./table.js";

const PAUSE = 900;
const PAUSE_A_LETTER = 28;

export class Viewer {
  /** @type {Quiz | undefined} */
  quiz;
  /**
   * What the answer that led to this step earned.
   * @type {Verdict | undefined}
   */
  verdict;
  /** What was said of the card that the reader tapped. */
  explained = "";
  /** Whether he has asked for the author's notes in a view that holds them back. */
  notesShown = false;
  /** The timeout of the next step while the game plays by itself, or else 0. */
  timer = 0;
  /** The table's width when its height was last held. */
  width = 0;

  /**
   * @param {HTMLElement} root
   * @param {boolean} links Whether the page's address follows the reader.
   */
  constructor(root, links) {
    this.root = root;
    this.links = links;
    const data = JSON.parse(root.querySelector(":scope > script")?.textContent ?? "");
    const notes = [...root.querySelectorAll(".dk-text q")].map((note) => note.textContent ?? "");
    this.lesson = new Lesson(data, notes);
    this.learner = new Learner(this.lesson);
    this.felt = emptyTable();
    this.controls = new Controls(this);
    this.story = new StoryPanel(this);
    const printed = root.querySelector(".dk-graph");
    this.graph = printed && new Graph(this, printed);
    this.panels = new Panels(this);
    this.board = h(".board", null, h(".cloth", null, this.felt), this.controls.bar);
    const left = h(".column", null, this.board, this.graph?.element, this.controls.menus);
    const right = h(".column", null, this.story.element, this.panels.element);
    root.prepend(h(".live", null, left, right));
    root.tabIndex = 0;
    root.addEventListener("keydown", (event) => this.controls.press(event));
    this.controls.swipeOn(this.felt);
    new ResizeObserver(() => requestAnimationFrame(() => this.holdHeight())).observe(root);
  }

  /** @param {Place} place */
  open(place) {
    this.learner.open(place);
    this.quiz = undefined;
    this.notesShown = false;
    this.catchUp();
    this.draw();
  }

  /**
   * Go to a step, or stop short of it at a question.
   * @param {Step} [step]
   * @param {Verdict} [verdict]
   */
  go(step, verdict) {
    if (!step) return;
    this.learner.approach(step);
    this.moved(verdict);
  }

  /**
   * Go to a step that was chosen away from the table, and bring the table into sight.
   * @param {Step} [step]
   */
  show(step) {
    this.go(step);
    this.frame();
  }

  forward() {
    this.go(this.learner.asked ?? this.learner.ahead);
    if (this.quiz) this.story.focusAnswer();
  }

  back() {
    const { asked, step } = this.learner;
    this.go(asked ? step : step.parent);
  }

  restart() {
    this.learner.restart();
    this.quiz = undefined;
    this.moved();
  }

  /** @param {number} view */
  look(view) {
    this.learner.look(view);
    this.changedSeat();
  }

  /** @param {string} mode */
  choose(mode) {
    const { learner } = this;
    learner.choose(mode);
    if (learner.correcting) {
      learner.restart();
      learner.approach(learner.nextAsked ?? learner.step);
    }
    this.changedSeat();
  }

  changedSeat() {
    this.quiz = undefined;
    this.notesShown = this.panels.moves.spoiled = false;
    this.moved();
  }

  /**
   * Close a question, and go to the answer. It has a verdict if the reader found it himself.
   * @type {(question: Step, to: Step, verdict?: Verdict) => void}
   */
  answer(question, to, verdict) {
    this.learner.close(question, to, !!verdict);
    this.go(to, verdict);
    this.frame();
    if (this.lesson.puzzle) this.playOn();
    const { posed, unaided } = this.learner;
    const open = posed.filter((step) => this.learner.isAsked(step));
    if (this.lesson.puzzle ? !open.length : question === posed.at(-1))
      this.root.dispatchEvent(
        new CustomEvent("durak:solved", { bubbles: true, detail: { unaided } }),
      );
  }

  /**
   * Play a line out on the table, from its first step.
   * @param {Step} step
   */
  playOut(step) {
    this.show(step);
    this.playOn();
  }

  /** The replies come by themselves, up to the reader's next question or the end of the line. */
  playOn() {
    const { next } = this.learner.step;
    if (!next || this.quiz) return;
    this.afterPause(() => {
      this.go(next);
      this.playOn();
    });
  }

  /** @param {boolean} on */
  autoplay(on) {
    if (!on) this.stop();
    else if (this.learner.ahead) this.go(this.learner.ahead);
    else this.restart();
    if (on && this.learner.ahead && !this.quiz) this.afterPause(() => this.autoplay(true));
    this.controls.update();
  }

  /**
   * Leave time to read the step. The rules are not new to whoever follows a line of best play.
   * @param {() => void} deed
   */
  afterPause(deed) {
    const { lesson, learner, story } = this;
    const brisk = lesson.puzzle || learner.step.imagined;
    const read = brisk ? story.told.querySelector(".dk-comment") : story.told;
    const pause = PAUSE + PAUSE_A_LETTER * (read?.textContent?.length ?? 0);
    this.timer = setTimeout(() => this.root.isConnected && deed(), pause);
    this.controls.update();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** @param {string} text */
  explain(text) {
    this.explained = this.explained === text ? "" : text;
    this.draw();
    this.story.showFeedback();
  }

  /** @param {Verdict} [verdict] */
  moved(verdict) {
    this.catchUp(verdict);
    animate(this.felt, () => this.draw());
    if (this.links) writeAddress(this.root, this.learner.place);
  }

  /**
   * Drop what belonged to the reader's last place, and set out the question if there is one.
   * @param {Verdict} [verdict]
   */
  catchUp(verdict) {
    const { asked } = this.learner;
    this.stop();
    this.verdict = verdict;
    this.explained = "";
    if (this.quiz?.step !== asked) this.quiz = asked && new Quiz(this, asked);
  }

  /** Scroll the table to the top, unless it and the words are both in sight already. */
  frame() {
    const { top } = this.board.getBoundingClientRect();
    const { bottom } = this.story.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) this.board.scrollIntoView();
  }

  /**
   * The felt grows with a long hand but does not shrink back, so that the buttons under it stay put.
   * It shrinks only for a question, which needs the room.
   */
  holdHeight() {
    const { felt } = this;
    if (this.quiz || felt.offsetWidth !== this.width) felt.style.minHeight = "";
    this.width = felt.offsetWidth;
    if (this.width) felt.style.minHeight = `${felt.offsetHeight}px`;
  }

  draw() {
    const { root, lesson, learner } = this;
    const focused = root.contains(document.activeElement) && document.activeElement;
    const near = [...lesson.names.keys()].find((seat) => eyesOf(seat) === learner.view);
    root.dataset.step = learner.step.id;
    drawTable(this.felt, lesson, learner.step.scene, seatsOf(this), near);
    this.story.update();
    this.controls.update();
    this.panels.update();
    this.graph?.update();
    this.holdHeight();
    // Redrawing must not drop the keyboard out of the viewer.
    if (focused && !focused.getClientRects().length) {
      const again = root.querySelector(`[data-key="${focused.getAttribute("data-key")}"]`);
      (again instanceof HTMLElement ? again : root).focus({ preventScroll: true });
    }
  }
}
