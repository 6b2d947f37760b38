// The words beside the table: the step or the question, a verdict, and the author's notes.
/** @import { Content, Said, Step, Verdict } from "./data" */
/** @import { Quiz } from "./quiz.js" */
/** @import { Viewer } from "./viewer.js" */
import { withCards } from "./cards.js";
import { button, fill, h, when } from "./dom.js";
import { ALL_HANDS } from "./lesson.js";
import { moveText } from "./moves.js";

/** The panel that tells the step, or puts the question. */
export class StoryPanel {
  told = h(".told", { "aria-live": "polite", "aria-atomic": true });
  answer = h(".answer");
  feedback = h(".feedback", { role: "status" });
  element = h(".story", null, this.told, this.answer, this.feedback);

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.lesson = viewer.lesson;
    this.learner = viewer.learner;
  }

  update() {
    const { quiz, explained } = this.viewer;
    this.element.classList.toggle("dk-quiz", !!quiz);
    announce(this.told, quiz ? this.question(quiz) : this.step());
    fill(this.answer, quiz ? quiz.draw() : this.ways());
    const verdict = quiz?.verdict && this.verdict(quiz.verdict, quiz);
    announce(this.feedback, verdict || this.line(".inference", explained));
  }

  focusAnswer() {
    this.answer.querySelector("button")?.focus({ preventScroll: true });
  }

  showFeedback() {
    this.feedback.scrollIntoView({ block: "nearest" });
  }

  /** @type {(name: string, text: string) => Content} */
  line(name, text) {
    return text && h(name, null, withCards(this.lesson, text));
  }

  /** @type {(name: string, said?: Said[]) => Content[]} */
  paragraphs(name, said = []) {
    return said.map((one) => this.line(name, this.lesson.text(one)));
  }

  /**
   * The author sees every hand, so through a player's eyes his words wait to be asked for.
   * @type {(texts: string[]) => Content}
   */
  notes(texts) {
    const { viewer } = this;
    const notes = texts.map((text) => this.line(".comment", text));
    if (this.learner.seesNotes || !texts.length) return notes;
    const toggle = () => {
      viewer.notesShown = !viewer.notesShown;
      viewer.draw();
    };
    const label = this.lesson.say(viewer.notesShown ? "ui.hide-notes" : "ui.show-notes");
    return [viewer.notesShown && notes, button("link", "notes", toggle, label)];
  }

  /**
   * The small line above the headline: the turn, and a tag.
   * @type {(step: Step, tag: string) => Content}
   */
  eyebrow(step, tag) {
    const { lesson } = this;
    const turn = step.parent ? lesson.say("ui.turn", { n: step.turn }) : lesson.say("ui.deal");
    return h(".eyebrow", null, turn, tag && h("span.tag", null, lesson.say(tag)));
  }

  step() {
    const { lesson, learner } = this;
    const { step, view } = learner;
    const verdict = learner.solved ? { grade: "solved" } : this.viewer.verdict;
    const corrected = this.corrected();
    const ahead = when(!learner.isAsked(learner.after(step)), lesson.text(step.ahead, view));
    return [
      this.eyebrow(step, when(step.depth, "ui.variation")),
      verdict && this.verdict(verdict),
      h(".headline", null, moveText(learner, step, true)),
      (!!step.imagined || learner.seesMover(step)) && this.paragraphs(".comment", step.review),
      !corrected && this.line(".rule", [lesson.text(step.rule, view), ahead].join(" ").trim()),
      this.line(".news", lesson.text(step.news, view)),
      this.notes(step.comment),
      corrected,
      view === ALL_HANDS && this.line(".claims", lesson.text(step.claims)),
      !step.parent && this.line(".claims", this.legend()),
    ];
  }

  /**
   * Beside the move that mends a mistake: what was played instead, and what was wrong with it.
   * @returns {Content}
   */
  corrected() {
    const { learner } = this;
    const { step } = learner;
    const played = step.parent?.next;
    if (!learner.correcting || !played?.mistake || played === step) return false;
    if (learner.isAsked(played) || !learner.seesMover(played)) return false;
    return [this.inTheGame(played), this.paragraphs(".rule", played.review)];
  }

  /** @param {Step} step */
  inTheGame(step) {
    return h(".rule", null, this.lesson.say("review.was"), " ", moveText(this.learner, step));
  }

  legend() {
    const { lesson, step, view } = this.learner;
    const deduced = lesson.known(step, view)("deduced").length > 0;
    return `${lesson.say("ui.gold")} ${when(deduced, lesson.say("ui.blue"))}`;
  }

  /** @param {Quiz} quiz */
  question({ step, question: { task, prompt } }) {
    const { lesson, learner } = this;
    const eyebrow = this.eyebrow(step, "ui.question");
    if (prompt && learner.hearsPrompts) {
      const how = lesson.say(task === "think" ? "task.think" : "task.pick");
      return [eyebrow, this.paragraphs(".headline", prompt), this.line(".rule", how)];
    }
    if (learner.correcting)
      return [eyebrow, this.inTheGame(step), this.line(".headline", lesson.say("review.better"))];
    const what = lesson.say(`task.${task}`, { name: lesson.names[step.seat ?? 0] });
    const reply = lesson.puzzle && h(".rule", null, moveText(learner, learner.step));
    return [
      eyebrow,
      reply,
      this.line(".headline", what),
      this.notes(prompt?.map((said) => lesson.text(said)) ?? []),
    ];
  }

  /**
   * What an answer earned. A note on a wrong move may name the right one, so it is only linked to.
   * @type {(verdict: Verdict, quiz?: Quiz) => Content}
   */
  verdict({ grade, card, reason, to, line }, quiz) {
    const { viewer, lesson, learner } = this;
    const look = lesson.say(to?.comment.length || to?.review ? "ui.see-why" : "ui.see");
    const see = lesson.say(grade === "weak" ? "ui.see-how" : "ui.see-out");
    return h(
      ".verdict",
      { "data-grade": grade },
      this.line("b", lesson.say(`verdict.${grade}`, { card })),
      this.paragraphs("", reason),
      line && button("link", "see", () => viewer.playOut(line), see),
      to && quiz && learner.sees(to) && button("link", "look", () => quiz.see(to), look),
    );
  }

  /** Where one may go from here, other than straight on. */
  ways() {
    const { viewer, lesson, learner } = this;
    const { step, ahead, resumption } = learner;
    /** @type {(looks: string, key: string, to: Step | undefined, ...label: Content[]) => Content} */
    const way = (looks, key, to, ...label) => button(looks, key, () => viewer.show(to), label);
    const rivals = [
      ...(step.parent?.next === step ? step.parent.variations : []),
      ...(step.next ? [] : step.variations),
    ].filter((rival) => learner.sees(rival));
    const ends = ahead === resumption;
    const back = lesson.say(learner.isAsked(resumption) ? "ui.again" : "ui.return");
    const refutation = learner.seesMover(step) && step.refutation;
    /** @param {number} number */
    const refute = (number) => viewer.playOut(lesson.insteadOf(step, number));
    const later = learner.correcting && !learner.isAsked(ahead) && learner.nextAsked;
    const allCorrected = learner.correcting && !learner.nextAsked;
    const ways = [
      later && way("act.main", "mistake", later, lesson.say("review.next-mistake")),
      allCorrected && h(".rule", null, lesson.say("review.no-mistakes")),
      !ends && learner.isAsked(ahead) && way("act.main", "ask", ahead, lesson.say("ui.ask")),
      refutation && button("act", "refute", () => refute(refutation), lesson.say("ui.see-how")),
      ...rivals.map((rival) => {
        const move = learner.isAsked(rival)
          ? lesson.say("ui.has-question")
          : moveText(learner, rival);
        return way("act", rival.id, rival, `${lesson.say("ui.instead")}: `, move);
      }),
      resumption &&
        !learner.solved &&
        way(ends && !later ? "act.main" : "act", "return", resumption, back),
    ];
    return ways.some(Boolean) && h(".actions", null, ways);
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const announced = new WeakMap();

/**
 * A live region is touched only when its words change, or a screen reader would repeat them.
 * @type {(region: HTMLElement, content: Content) => void}
 */
function announce(region, content) {
  const fresh = h("", null, content);
  if (fresh.innerHTML === announced.get(region)) return;
  announced.set(region, fresh.innerHTML);
  fill(region, [...fresh.childNodes]);
}
