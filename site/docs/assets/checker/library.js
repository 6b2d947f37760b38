// My games, the library. Each game is stored by itself, so a tab writes only the one that it changes.
import { toast, words } from "./page.js";
import { discard, keep, kept, keptNames, watchOtherTabs } from "./storage.js";

const DAYS_IN_THE_BIN = 30;
const listeners = [];
const tell = (id, successor = id) => listeners.forEach((listener) => listener(id, successor));
const unique = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
let latest = 0;

/**
 * The listener is given the id of each game that changes, in any tab, and the id under which that
 * game goes on: another one, if it was merged or has forked.
 */
export const onChange = (listener) => listeners.push(listener);

/** @returns {Game[]} Oldest first. */
const stored = () =>
  keptNames()
    .map(kept)
    .filter((game) => typeof game?.text === "string")
    .sort((one, other) => one.created - other.created);

export const all = () => stored().filter((game) => !game.deleted);
export const deleted = () => stored().filter((game) => game.deleted);
export const identityOf = (game) => game.identity ?? game.id;

/** @returns {Game | undefined} */
export function get(id) {
  const game = kept(id);
  return typeof game?.text === "string" && !game.deleted ? game : undefined;
}

/** @param {Game} game */
export function put(game) {
  keep(game.id, game);
  tell(game.id);
  return game;
}

/** @returns {Game} */
export const changed = (game, changes) => ({ ...game, ...changes, stamp: unique() });

/** @returns {Game} A game that is not in the library yet. */
export function fresh(fields) {
  // Games added in one go keep their order.
  latest = Math.max(Date.now(), latest + 1);
  return changed({ created: latest, ...fields }, { id: unique() });
}

export const add = (fields) => put(fresh(fields));

/** Another version of a game, to be kept beside it. */
export const versionOf = (game) => fresh({ ...game, identity: identityOf(game) });

/** Deletes a game, which can be restored for a month. */
export const remove = (game) => put({ ...game, deleted: Date.now() });

/** It may have been imported again meanwhile, so it comes back as an arrival. */
export const restore = (game) => put({ ...game, deleted: undefined, arrival: {} });

/** Deletes a game for good. Whoever has it open is given its successor, if there is one. */
export function erase(id, successor = id) {
  discard(id);
  tell(id, successor);
}

watchOtherTabs(tell, (held) => {
  if (held.deleted) return tell(held.id);
  toast(words.forked);
  tell(held.id, put(versionOf(held)).id);
});

for (const game of deleted()) {
  if (Date.now() - game.deleted > DAYS_IN_THE_BIN * 24 * 3600_000) erase(game.id);
}
