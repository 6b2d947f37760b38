// What stays the same through a game, and is needed to draw it: players, trumps, deck and words.
/** @import { Code, BackdropData } from "./data" */
import { rankOf, suitOf } from "./cards.js";

export class Backdrop {
  /**
   * @param {BackdropData} data
   * @param {Record<string, string>} words
   */
  constructor({ names, sides, trump, pile, ranks }, words) {
    this.names = names;
    this.sides = sides;
    this.trump = trump;
    this.pile = pile;
    this.faces = new Map(ranks);
    this.words = words;
  }

  /** @type {(key: string, values?: Record<string, unknown>) => string} */
  say(key, values = {}) {
    return this.words[key].replace(/\{(\w+)\}/g, (_, field) => `${values[field]}`);
  }

  /** @param {Code} code */
  isTrump(code) {
    return suitOf(code) === suitOf(this.trump);
  }

  /**
   * Cards as a player holds them: low to high, with the trumps last.
   * @param {Code[]} codes
   */
  sorted(codes) {
    const ranks = [...this.faces.keys()];
    /** @param {Code} code */
    const weight = (code) => (this.isTrump(code) ? ranks.length : 0) + ranks.indexOf(rankOf(code));
    return [...codes].sort((a, b) => weight(a) - weight(b) || b.localeCompare(a));
  }
}
