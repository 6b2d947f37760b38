// The lesson's data, unpacked: a tree of steps, and what each view knows at each of them.
//
// A view is a number: ALL_HANDS, then one for each seat's own eyes, then the onlooker's.
/** @import { ByView, Code, Data, Step, StepScene } from "./data" */
import { rankOf, suitOf } from "./cards.js";
import { split, times } from "./dom.js";
import { Backdrop } from "./backdrop.js";

export const ALL_HANDS = 0;

/** @param {number} seat */
export const eyesOf = (seat) => seat + 1;

/**
 * The steps that lead to this one, and the step itself.
 * @param {Step} step
 */
export function pathTo(step) {
  const path = [step];
  for (let at = step.parent; at; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * The last step of the line that this one is in.
 * @param {Step} step
 */
export function endOf(step) {
  while (step.next) step = step.next;
  return step;
}

/** The steps of a lesson, its words, and where each card is known to be. */
export class Lesson extends Backdrop {
  /** @type {Step[]} */
  steps = [];
  /** @type {Step[]} */
  main = [];

  /**
   * @param {Data} data
   * @param {string[]} notes The illustrated text's notes, in the order of the steps.
   */
  constructor(data, notes) {
    super(data, data.words);
    let read = 0;
    this.data = data;
    this.cardInText = new RegExp(`(${data.cardPattern})\\uFE0F?`);
    data.steps.forEach((packed, index) => {
      const parent = this.steps[packed.parent ?? index - 1];
      const { id = `${this.main.length}`, turn = parent.turn } = packed;
      const depth = (id.split(".").length - 1) / 2;
      const scene = /** @type {StepScene} */ ({ ...parent?.scene, ...packed.scene });
      const trunk = depth ? parent.trunk : this.main.length;
      const comment = Array.isArray(packed.notes)
        ? packed.notes.map((said) => this.text(said))
        : notes.slice(read, (read += packed.notes ?? 0) - (packed.review?.length ?? 0));
      const place = { id, turn, parent, depth, trunk };
      const step = { ...packed, ...place, scene, comment, variations: [], known: [] };
      if (parent?.depth === depth) parent.next = step;
      else parent?.variations.push(step);
      this.steps.push(step);
      if (!depth) this.main.push(step);
    });
    this.puzzle = data.puzzle;
    this.start = this.main[0];
    this.end = this.main[this.main.length - 1];
  }

  /**
   * The step of this number that an answer leads to, in place of the one that was asked for.
   * @type {(asked: Step, number: number) => Step}
   */
  insteadOf(asked, number) {
    if (number === asked.imagined || !asked.parent) return asked;
    if (number < this.steps.length) return this.steps[number];
    const step = this.imagine(asked.parent, number, asked.depth + 1, asked.seat);
    return Object.assign(step, { turn: asked.turn, question: undefined });
  }

  /**
   * Many lines share an imagined step, so it is given a place only when a reader comes to it.
   * @type {(parent: Step, number: number, depth: number, chooser: number | null) => Step}
   */
  imagine(parent, number, depth, chooser) {
    const { then = number + 1, ...packed } = this.data.imagined[number - this.steps.length];
    const place = { id: parent.id, turn: parent.turn, trunk: parent.trunk, parent, depth };
    const scene = { ...parent.scene, ...packed.scene };
    const follow = () => (then ? this.imagine(step, then, depth, chooser) : undefined);
    /** @type {Step | undefined} */
    let next;
    /** @type {Step} */
    const step = {
      ...packed,
      ...place,
      scene,
      imagined: number,
      chooser,
      comment: [],
      variations: [],
      known: [],
      get next() {
        return (next ??= follow());
      },
    };
    return step;
  }

  /** @param {string} [id] */
  find(id) {
    return this.steps.find((step) => step.id === id);
  }

  /** @param {ByView} [said] */
  text(said = 0, view = ALL_HANDS) {
    return this.data.texts[Array.isArray(said) ? said[view] : said];
  }

  /**
   * Named sets of cards, such as "discard" and "hand0".
   * @type {(step: Step, view: number) => (name: string) => Code[]}
   */
  known(step, view) {
    const pending = step.known[view] ? [] : pathTo(step).filter((at) => !at.known[view]);
    for (const at of pending) {
      const sets = { ...at.parent?.known[view] };
      const changes = at.seen.slice(0, view + 1).filter(Boolean);
      for (const [name, codes] of Object.entries(changes[changes.length - 1])) {
        const [was, flipped] = [sets[name] ?? [], split(codes)];
        const staying = was.filter((code) => !flipped.includes(code));
        sets[name] = [...staying, ...flipped.filter((code) => !was.includes(code))];
      }
      at.known[view] = sets;
    }
    return (name) => step.known[view][name] ?? [];
  }

  /**
   * Where each card of the deck is, as far as the view knows: a seat's number, or a word.
   * @type {(step: Step, view: number) => Map<Code, number | string>}
   */
  places(step, view) {
    const known = this.known(step, view);
    /** @type {Map<Code, number | string>} */
    const places = new Map(this.data.deck.map((code) => [code, "unseen"]));
    /** @type {(codes: Code[], place: number | string) => void} */
    const put = (codes, place) => codes.forEach((c) => places.has(c) && places.set(c, place));
    put(known("talon"), "talon");
    put(known("discard"), "discard");
    put([...step.scene.buried, ...step.scene.middle.flat()], "table");
    this.names.forEach((_, seat) => put(known(`hand${seat}`), seat));
    return places;
  }

  /**
   * A hand as a player would hold it, and what those of its cards that are not known could be.
   * @type {(step: Step, view: number, seat: number) => { cards: Code[], candidates: Code[] }}
   */
  hand(step, view, seat) {
    const known = this.known(step, view);
    const held = this.sorted(known(`hand${seat}`));
    const hidden = step.scene.sizes[seat] - held.length;
    const candidates = [...(hidden ? this.places(step, view) : [])]
      .filter(([code, place]) => place === "unseen" && !known(`not${seat}`).includes(code))
      .map(([code]) => code);
    /** @param {(code: Code) => string} part */
    const shared = (part) => (new Set(candidates.map(part)).size === 1 ? part(candidates[0]) : "*");
    const blur = (shared(rankOf) + shared(suitOf)).replace("**", "*");
    const vague = split(this.text(step.halfKnown, view).split(",")[seat]);
    return { cards: [...held, ...times(hidden, (at) => vague[at] ?? blur)], candidates };
  }
}
