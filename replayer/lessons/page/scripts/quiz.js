// A question being answered. Every verdict is looked up in what the page carries.
/** @import { Code, Question, Step, Verdict } from "./data" */
/** @import { Viewer } from "./viewer.js" */
import { cardName, drawCard, isKnown, spell } from "./cards.js";
import { button, h, set, split, when } from "./dom.js";

// A hand of more cards than this is laid out smaller.
const ROOMY = 6;

/**
 * The grade that a mode takes for right.
 * @type {Record<string, string>}
 */
const ENOUGH = { questions: "played", mistakes: "sound" };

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
    const { game, reading } = viewer;
    this.viewer = viewer;
    this.step = step;
    this.question = /** @type {Question} */ (step.question);
    const { answers, best } = this.question;
    const enough = ENOUGH[reading.mode.split("-")[0]];
    this.answers = answers.map(([verb, cards, grade, to, ...reason]) => ({
      ...{ verb, cards, reason, grade: grade === enough ? "right" : grade },
      to: to ? game.insteadOf(step, to) : undefined,
    }));
    this.solution = best ? game.steps[best] : step;
    this.hand = game.hand(reading.step, reading.view, step.seat ?? 0).cards;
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
    const codes = needsCards ? picked.sort() : [];
    const verdict = this.asFact(this.judge(verb, codes), [verb, ...codes].join(" "));
    const { grade, to, reason } = verdict;
    if (grade === "right" || grade === "played") {
      const told = to ? { grade } : { grade: "also", reason };
      return this.viewer.answer(this.step, to ?? this.solution, told);
    }
    if (grade !== "part") this.picked.clear();
    this.tell(verdict);
  }

  /** @type {(verb: string, codes: Code[]) => Verdict} */
  judge(verb, codes) {
    const key = codes.join(" ");
    const answers = this.answers.filter((answer) => answer.verb === verb);
    const answer = answers.find(({ cards }) => cards === key);
    if (answer) return answer;
    if (codes.includes("*")) return { grade: "unknown" };
    const {
      legal = [""],
      places,
      needs = 0,
      refused = {},
      together = 0,
    } = this.question.verbs[verb];
    const reason = [key, ...codes].map((some) => refused[some]).find(Boolean);
    if (reason) return { grade: "illegal", reason };
    if (!(places ? havePlaces(codes, places) : legal.includes(key)))
      return { grade: "illegal", reason: [together] };
    return { grade: codes.length < needs ? "part" : "other" };
  }

  /**
   * To a reader who was asked for a fact, any other legal move is wrong, however strong it is.
   * @type {(verdict: Verdict, move: string) => Verdict}
   */
  asFact(verdict, move) {
    const why = this.viewer.reading.seesNotes && this.question.whyNot?.[move];
    return why ? { grade: "wrong", reason: [why], to: verdict.to } : verdict;
  }

  hint() {
    const { game } = this.viewer;
    const code = split(this.answers.find(({ to }) => to === this.solution)?.cards).at(-1);
    if (!code) return this.tell({ grade: "no-card" });
    this.tell({ grade: "hint", card: code === "*" ? game.say("ui.unknown") : spell(game, code) });
  }

  /** @param {Verdict} verdict */
  tell(verdict) {
    this.verdict = verdict;
    this.viewer.draw();
    this.viewer.story.showFeedback();
  }

  /**
   * Looking into a variation leaves the question open.
   * @param {Step} to
   */
  see(to) {
    if (to.depth === this.step.depth) return this.viewer.answer(this.step, to);
    this.viewer.go(to);
    this.viewer.frame();
    if (this.viewer.game.puzzle) this.viewer.playOn();
  }

  draw() {
    const { game } = this.viewer;
    const verbs = Object.keys(this.question.verbs);
    const cards = this.hand.map((code, at) =>
      set(drawCard(game, code, "button"), {
        "aria-label": cardName(game, code),
        "aria-pressed": this.picked.has(at),
        "data-key": `card${at}`,
        onclick: () => this.pick(at),
      }),
    );
    const moves = verbs.map((verb, at) => {
      const label = game.say(`verb.${this.question.task === "lays" ? "lays" : verb}`);
      return button(at ? "act" : "act.main", verb, () => this.submit(verb), label);
    });
    const picker = `.picker.${when(cards.length > ROOMY, "crowded")}`;
    const giveUp = () => this.viewer.answer(this.step, this.solution);
    return [
      verbs.length > 0 && h(picker, { role: "group", "aria-label": game.say("ui.hand") }, cards),
      h(
        ".actions",
        null,
        moves,
        verbs.length > 0 && button("link", "hint", () => this.hint(), game.say("ui.hint")),
        button("link", "answer", giveUp, game.say("ui.answer")),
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
