// The words beside the table: the step or the question, a verdict, and the author's notes.
/** @import { Content, Said, Step, Verdict } from "./data" */
/** @import { Quiz } from "./quiz.js" */
/** @import { Viewer } from "./viewer.js" */
import { withCards } from "./cards.js";
import { button, fill, h, when } from "./dom.js";
import { ALL_HANDS } from "./game.js";
import { moveText } from "./moves.js";

export class Story {
  told = h(".told", { "aria-live": "polite", "aria-atomic": true });
  answer = h(".answer");
  feedback = h(".feedback", { role: "status" });
  element = h(".story", null, this.told, this.answer, this.feedback);

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.game = viewer.game;
    this.reading = viewer.reading;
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
    return text && h(name, null, withCards(this.game, text));
  }

  /** @type {(name: string, said?: Said[]) => Content[]} */
  paragraphs(name, said = []) {
    return said.map((one) => this.line(name, this.game.text(one)));
  }

  /**
   * The author sees every hand, so through a player's eyes his words wait to be asked for.
   * @type {(texts: string[]) => Content}
   */
  notes(texts) {
    const { viewer } = this;
    const notes = texts.map((text) => this.line(".comment", text));
    if (this.reading.seesNotes || !texts.length) return notes;
    const toggle = () => {
      viewer.notesShown = !viewer.notesShown;
      viewer.draw();
    };
    const label = this.game.say(viewer.notesShown ? "ui.hide-notes" : "ui.show-notes");
    return [viewer.notesShown && notes, button("link", "notes", toggle, label)];
  }

  /** @type {(step: Step, tag: string) => Content} */
  eyebrow(step, tag) {
    const { game } = this;
    const turn = step.parent ? game.say("ui.turn", { n: step.turn }) : game.say("ui.deal");
    return h(".eyebrow", null, turn, tag && h("span.tag", null, game.say(tag)));
  }

  step() {
    const { game, reading } = this;
    const { step, view } = reading;
    const verdict = reading.solved ? { grade: "solved" } : this.viewer.verdict;
    const corrected = this.corrected();
    const ahead = when(!reading.asks(reading.after(step)), game.text(step.ahead, view));
    return [
      this.eyebrow(step, when(step.depth, "ui.variation")),
      verdict && this.verdict(verdict),
      h(".headline", null, moveText(reading, step, true)),
      !corrected && this.line(".rule", [game.text(step.rule, view), ahead].join(" ").trim()),
      this.line(".news", game.text(step.news, view)),
      this.notes(step.comment),
      (!!step.imagined || reading.seesMover(step)) && this.paragraphs(".comment", step.review),
      corrected,
      view === ALL_HANDS && this.line(".claims", game.text(step.claims)),
      !step.parent && this.line(".claims", this.legend()),
    ];
  }

  /**
   * Beside the move that mends a mistake: what was played instead, and what was wrong with it.
   * @returns {Content}
   */
  corrected() {
    const { reading } = this;
    const { step } = reading;
    const played = step.parent?.next;
    if (!reading.correcting || !played?.mistake || played === step) return false;
    if (reading.asks(played) || !reading.seesMover(played)) return false;
    return [this.inTheGame(played), this.paragraphs(".rule", played.review)];
  }

  /** @param {Step} step */
  inTheGame(step) {
    return h(".rule", null, this.game.say("task.was"), " ", moveText(this.reading, step));
  }

  legend() {
    const { game, step, view } = this.reading;
    const deduced = game.known(step, view)("deduced").length > 0;
    return `${game.say("ui.gold")} ${when(deduced, game.say("ui.blue"))}`;
  }

  /** @param {Quiz} quiz */
  question({ step, question: { task, prompt } }) {
    const { game, reading } = this;
    const eyebrow = this.eyebrow(step, "ui.question");
    if (prompt && reading.hearsPrompts) {
      const how = game.say(task === "think" ? "task.think" : "task.pick");
      return [eyebrow, this.paragraphs(".headline", prompt), this.line(".rule", how)];
    }
    if (reading.correcting)
      return [eyebrow, this.inTheGame(step), this.line(".headline", game.say("task.better"))];
    const what = game.say(`task.${task}`, { name: game.names[step.seat ?? 0] });
    const reply = game.puzzle && h(".rule", null, moveText(reading, reading.step));
    return [
      eyebrow,
      reply,
      this.line(".headline", what),
      this.notes(prompt?.map((said) => game.text(said)) ?? []),
    ];
  }

  /**
   * The author's note on a wrong move may name the right one, so it stays with that move.
   * @type {(verdict: Verdict, quiz?: Quiz) => Content}
   */
  verdict({ grade, card, reason, to, line }, quiz) {
    const { viewer, game, reading } = this;
    const look = game.say(to?.comment.length || to?.review ? "ui.see-why" : "ui.see");
    const see = game.say(grade === "weak" ? "ui.see-how" : "ui.see-out");
    return h(
      ".verdict",
      { "data-grade": grade },
      this.line("b", game.say(`verdict.${grade}`, { card })),
      this.paragraphs("", reason),
      line && button("link", "see", () => viewer.playOut(line), see),
      to && quiz && reading.sees(to) && button("link", "look", () => quiz.see(to), look),
    );
  }

  /** Where one may go from here, other than straight on. */
  ways() {
    const { viewer, game, reading } = this;
    const { step, ahead, resumption } = reading;
    /** @type {(looks: string, key: string, to: Step | undefined, ...label: Content[]) => Content} */
    const way = (looks, key, to, ...label) => {
      const go = () => {
        viewer.go(to);
        viewer.frame();
      };
      return button(looks, key, go, label);
    };
    const rivals = [
      ...(step.parent?.next === step ? step.parent.variations : []),
      ...(step.next ? [] : step.variations),
    ].filter((rival) => reading.sees(rival));
    const ends = ahead === resumption;
    const back = game.say(reading.asks(resumption) ? "ui.again" : "ui.return");
    const refutation = reading.seesMover(step) && step.refutation;
    const later = reading.correcting && !reading.asks(ahead) && reading.nextAsked;
    const ways = [
      later && way("act.main", "mistake", later, game.say("ui.next-mistake")),
      reading.correcting && !reading.nextAsked && h(".rule", null, game.say("ui.no-mistakes")),
      !ends && reading.asks(ahead) && way("act.main", "ask", ahead, game.say("ui.ask")),
      refutation &&
        button(
          "act",
          "refute",
          () => viewer.playOut(game.insteadOf(step, refutation)),
          game.say("ui.see-how"),
        ),
      ...rivals.map((rival) => {
        const move = reading.asks(rival) ? game.say("ui.has-question") : moveText(reading, rival);
        return way("act", rival.id, rival, `${game.say("ui.instead")}: `, move);
      }),
      resumption &&
        !reading.solved &&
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
