// My games. Each is stored by itself, so a tab writes only the game that it changes.
import { settings, toast, words } from "./page.js";
import { cache, cached, discard, keep, kept, keptNames, onKeptElsewhere } from "./storage.js";
import { remember, remembered } from "./storage.js";

const listeners = [];
const tell = (id) => listeners.forEach((listener) => listener(id));
const unique = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
let latest = 0;

/** The listener is given the id of each game that changes, in any tab. */
export const onChange = (listener) => listeners.push(listener);
onKeptElsewhere(tell);

/** @returns {Game | undefined} */
export function get(id) {
  const game = kept(id);
  return typeof game?.text === "string" ? game : undefined;
}

/** Oldest first. */
export const all = () =>
  keptNames()
    .map(get)
    .filter(Boolean)
    .sort((one, other) => one.created - other.created);

/** @param {Game} game */
export function put(game) {
  keep(game.id, game);
  tell(game.id);
  return game;
}

export function remove(id) {
  discard(id);
  tell(id);
}

/** @returns {Game} */
function fresh(fields) {
  // Games added in one go keep their order.
  latest = Math.max(Date.now(), latest + 1);
  return { created: latest, ...fields, id: unique(), stamp: unique() };
}

export const add = (fields) => put(fresh(fields));

/** The game that has this text, added if there is none. */
export const adopt = (text) => all().find((game) => game.text === text) ?? add({ text });

/** Which game a part of the page has open. It follows what other tabs do to that game. */
export class Bookmark {
  /** @type {Game | undefined} */
  game;

  /** `moved` is called when the game is changed or deleted by anything else. */
  constructor(name, moved) {
    this.name = name;
    this.game = get(remembered(name));
    onChange((id) => {
      if (id !== this.game?.id || get(id)?.stamp === this.game.stamp) return;
      this.game = get(id);
      moved();
    });
  }

  open(game) {
    this.game = game;
    remember(this.name, game?.id ?? "");
  }

  /** Changes the open game, or begins one. What another tab wrote meanwhile is never overwritten. */
  save(changes) {
    const stored = get(this.game?.id);
    const overtaken = stored && stored.stamp !== this.game.stamp;
    if (overtaken) toast(words.forked);
    const changed = { ...this.game, ...changes, stamp: unique() };
    this.open(this.game && !overtaken ? changed : fresh(changed));
    put(this.game);
  }

  /** What was last shown of the open game, if it has not changed since, nor the page. */
  get shown() {
    const { of, view } = cached(this.name) ?? {};
    return this.game && of === this.#version ? view : undefined;
  }

  set shown(view) {
    cache(this.name, { of: this.#version, view });
  }

  get #version() {
    return `${this.game?.stamp} ${settings.lang} ${settings.python.packages}`;
  }
}
