// A question being answered. Every verdict is looked up in what the page carries.
/** @import { Code, Question, Step, Verdict } from "./data" */
/** @import { Viewer } from "./viewer.js" */
import { cardName, drawCard, isKnown, spell } from "./cards.js";
import { button, h, set, split, when } from "./dom.js";
import { pathTo } from "./lesson.js";

// A hand of more cards than this is laid out smaller.
const ROOMY_HAND = 6;

/**
 * The grade that counts as right in a mode, beside "right" itself.
 * @type {Record<string, string>}
 */
const ENOUGH = { questions: "played", mistakes: "sound" };

// The grades that close a question.
const SETTLING = ["right", "played", "disputed"];

/** An open question: the cards that are picked, and the verdict on the last try. */
export class Quiz {
  /**
   * The places in the hand of the cards picked.
   * @type {Set<number>}
   */
  picked = new Set();
  /** @type {Verdict | undefined} */
  verdict;

  /**
   * @param {Viewer} viewer
   * @param {Step} step The move that was made.
   */
  constructor(viewer, step) {
    const { lesson, learner } = viewer;
    this.viewer = viewer;
    this.step = step;
    this.question = /** @type {Question} */ (step.question);
    const { answers, best, whyNot } = this.question;
    // To a reader who is asked for a fact, any other legal move is wrong, however strong it is.
    const fact = learner.hearsPrompts && whyNot;
    const enough = ENOUGH[learner.mode.split("-")[0]];
    /** @param {number} number */
    const leadsTo = (number) => (number ? lesson.insteadOf(step, number) : undefined);
    /** @type {Map<string, Verdict>} */
    this.answers = new Map();
    for (const [pick, grade, to, line, ...reason] of answers) {
      const verdict = fact
        ? { grade: "right" }
        : { grade: grade === enough ? "right" : grade, reason, line: leadsTo(line) };
      this.answers.set(pick, { ...verdict, to: leadsTo(to) });
    }
    for (const [pick, why] of Object.entries(fact || {}))
      this.answers.set(pick, { grade: "wrong", reason: [why], to: this.answers.get(pick)?.to });
    this.solution = best && !fact ? lesson.steps[best] : step;
    this.hand = lesson.hand(learner.step, learner.view, step.seat ?? 0).cards;
  }

  /** @param {number} at */
  pick(at) {
    if (!this.picked.delete(at)) this.picked.add(at);
    if (this.verdict?.grade !== "hint") this.verdict = undefined;
    this.viewer.draw();
  }

  /** @param {string} verb */
  submit(verb) {
    const needsCards = this.question.verbs[verb].together;
    const picked = [...this.picked].map((at) => (isKnown(this.hand[at]) ? this.hand[at] : "*"));
    if (needsCards && !picked.length) return this.tell({ grade: "nothing" });
    const verdict = this.judge(verb, needsCards ? picked.sort() : []);
    const { grade, reason } = verdict;
    if (SETTLING.includes(grade)) {
      const to = verdict.to ?? verdict.line;
      const told = { grade: to ? grade : "also", reason };
      return this.viewer.answer(this.step, to ?? this.solution, told);
    }
    if (grade !== "part") this.picked.clear();
    this.tell(verdict);
  }

  /** @type {(verb: string, codes: Code[]) => Verdict} */
  judge(verb, codes) {
    const key = codes.join(" ");
    const answer = this.answers.get([verb, ...codes].join(" "));
    if (answer) return answer;
    if (codes.includes("*")) return { grade: "unknown" };
    const picks = this.question.verbs[verb];
    const { legal = [""], places, needs = 0, refused = {}, together = 0 } = picks;
    const reason = [key, ...codes].map((some) => refused[some]).find(Boolean);
    if (reason) return { grade: "illegal", reason };
    if (!(places ? havePlaces(codes, places) : legal.includes(key)))
      return { grade: "illegal", reason: [together] };
    return { grade: codes.length < needs ? "part" : "other" };
  }

  hint() {
    const { lesson } = this.viewer;
    const [pick] = [...this.answers].find(([, { to, line }]) => this.solves(to ?? line)) ?? [];
    const code = split(pick).slice(1).at(-1);
    if (!code) return this.tell({ grade: "no-card" });
    const card = code === "*" ? lesson.say("ui.unknown") : spell(lesson, code);
    this.tell({ grade: "hint", card });
  }

  /**
   * Whether a move that ends at this step is the solution. A defence may take several steps.
   * @param {Step} [end]
   */
  solves(end) {
    return !!end && pathTo(end).includes(this.solution);
  }

  /** @param {Verdict} verdict */
  tell(verdict) {
    this.verdict = verdict;
    this.viewer.draw();
    this.viewer.story.showFeedback();
  }

  /**
   * Go to the reader's move in the record. Looking into a variation leaves the question open.
   * @param {Step} to
   */
  see(to) {
    if (to.depth === this.step.depth) this.viewer.answer(this.step, to);
    else this.viewer.show(to);
  }

  draw() {
    const { lesson } = this.viewer;
    const verbs = Object.keys(this.question.verbs);
    const cards = this.hand.map((code, at) =>
      set(drawCard(lesson, code, "button"), {
        "aria-label": cardName(lesson, code),
        "aria-pressed": this.picked.has(at),
        "data-key": `card${at}`,
        onclick: () => this.pick(at),
      }),
    );
    const moves = verbs.map((verb, at) => {
      const label = lesson.say(`verb.${this.question.task === "lays" ? "lays" : verb}`);
      return button(at ? "act" : "act.main", verb, () => this.submit(verb), label);
    });
    const picker = `.picker.${when(cards.length > ROOMY_HAND, "crowded")}`;
    const giveUp = () => this.viewer.answer(this.step, this.solution);
    return [
      verbs.length > 0 && h(picker, { role: "group", "aria-label": lesson.say("ui.hand") }, cards),
      h(
        ".actions",
        null,
        moves,
        verbs.length > 0 && button("link", "hint", () => this.hint(), lesson.say("ui.hint")),
        button("link", "answer", giveUp, lesson.say("ui.answer")),
      ),
    ];
  }
}

/**
 * Whether each card can have one of its places to itself.
 * @type {(codes: Code[], places: Record<Code, number[]>) => boolean}
 */
function havePlaces(codes, places) {
  const holders = new Map();
  /** @type {(code: Code, tried: Set<number>) => boolean} */
  const settle = (code, tried) =>
    places[code]?.some((place) => {
      if (tried.has(place)) return false;
      tried.add(place);
      return (!holders.has(place) || settle(holders.get(place), tried)) && holders.set(place, code);
    });
  return codes.every((code) => settle(code, new Set()));
}
