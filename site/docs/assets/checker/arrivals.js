// An arrival is a game from outside: from a file, a link or the clipboard. It is stored at once, so
// that nothing waits for Python. Then Python says whether it is a version of a game that is here
// (replayer/browser/versions.py), and the two are merged if that loses nothing.
import { about, describeAll } from "./about.js";
import { imported, isExport, parted, recordsOf, replayable } from "./exports.js";
import * as library from "./library.js";
import { Complaint, say, toast, words } from "./page.js";
import { python } from "./python.js";

let queue = Promise.resolve();
/** @type {Map<string, string>} What became of each arrival, by its id. */
const outcomes = new Map();

const listedRecords = (games) =>
  games.flatMap((game) => recordsOf(game).map((record) => ({ ...record, game })));

/** A restored game or an export says whose it is. A link is anybody's, and a bare record silent. */
const isOwn = ({ friend, arrival }) => !friend && !arrival.anonymous;

/** A game that was taken for a friend's is the user's after all, if his own copy of it arrives. */
const claim = (game, arrival) =>
  game.friend && isOwn(arrival) ? library.put(library.changed(game, { friend: false })) : game;

/**
 * Stores the games of a text, and returns them with a promise of what became of each.
 * `whole` keeps several plain records as one text. `over` is the game that it was pasted over.
 */
export function receive(text, { friend = false, whole = false, over = undefined }) {
  const here = listedRecords(library.all());
  const pastedOver = over ? [over.id, ...(over.arrival?.pastedOver ?? [])] : [];
  const pieces = whole && !isExport(text) ? [text] : parted(text);
  const sameText = (one, other) => one.text.trim() === other.text.trim();
  const added = new Set();
  const games = pieces
    .filter((piece) => piece.trim())
    .map(imported)
    .map((fields) => {
      // Two games of which only the result is known may have one text, so each is matched once.
      const at = here.findIndex(
        (record) =>
          (sameText(record, fields) || sameText(record.game, fields)) &&
          record.identity === (fields.identity ?? record.identity),
      );
      const arrival = { anonymous: !fields.identity, pastedOver };
      const arriving = { ...fields, friend: friend || fields.friend, arrival };
      if (at >= 0) return claim(library.get(here.splice(at, 1)[0].game.id), arriving);
      const game = library.add(arriving);
      added.add(game);
      return game;
    });
  const outcomeOf = (game) => (added.has(game) ? (outcomes.get(game.id) ?? "new") : "known");
  return { games, outcomes: sortIn().then(() => games.map(outcomeOf)) };
}

/** Gives each arrival its place. Those that Python could not be asked about wait for its next start. */
export function sortIn() {
  queue = queue.then(async () => {
    await describeAll();
    const settled = library.all().filter((game) => !game.arrival);
    const ids = settled.map((game) => game.id);
    for (const { id } of library.all().filter((game) => game.arrival)) {
      while (library.get(id)?.arrival) await settle(library.get(id), ids);
      if (library.get(id)) ids.push(id);
    }
  });
  queue = queue.catch((error) => {
    if (!(error instanceof Complaint)) console.error(error);
  });
  return queue;
}

/** Does nothing if a game concerned changes while Python is asked. */
async function settle(arrival, among) {
  const { anonymous, pastedOver = [] } = arrival.arrival;
  const identity = library.identityOf(arrival);
  const related = (game) =>
    pastedOver.includes(game.id) ||
    identity.startsWith(library.identityOf(game)) ||
    about(game)?.state === "several" ||
    // A second try begins with the moves of the first, and is another game.
    (about(game)?.table === about(arrival)?.table && !game.retry && !arrival.retry);
  const records = listedRecords(among.map(library.get).filter((game) => game && related(game)));
  const { outcome, at } = await python.call("place", {
    arrival: { text: arrival.text, identity: anonymous ? "" : identity, computer: !!arrival.play },
    listed: records.map((record) => ({ ...record, game: undefined })),
    pasted_over: records.flatMap((one, index) => (pastedOver.includes(one.game.id) ? [index] : [])),
  });
  const record = records[at];
  const unchanged = (game) => !game || library.get(game.id)?.stamp === game.stamp;
  if (!unchanged(arrival) || !unchanged(record?.game)) return;
  outcomes.set(arrival.id, outcome);
  if (outcome === "new") return library.put({ ...arrival, arrival: undefined });
  if (arrival.play && !record.game.play) {
    // What is here came as a bare record, and now learns which game it is.
    const known = { identity, created: arrival.created, play: replayable(arrival.play) };
    record.game = library.put(library.changed(record.game, known));
    record.identity = identity;
  }
  record.game = claim(record.game, arrival);
  return outcome === "diverged" ? keepBeside(arrival, record) : merge(arrival, record, outcome);
}

function keepBeside(arrival, { identity, game }) {
  const { created, friend, retry } = game;
  const play = arrival.play ?? replayable(game.play);
  library.put({ ...arrival, identity, created, friend, retry, play, arrival: undefined });
}

function merge(arrival, { text, game }, outcome) {
  // That a paste is a correction is only a guess, so each text that it replaces can be restored.
  if (outcome === "mended") library.remove(library.versionOf(game));
  if (outcome !== "known") {
    const later =
      text === game.text ? arrival.text : game.text.replace(text.trim(), () => arrival.text.trim());
    const play = arrival.play ?? replayable(game.play);
    library.put(library.changed(game, { text: later, play, undo: [], telling: undefined }));
  }
  library.erase(arrival.id, game.id);
}

/** Tells what `receive` did: a count if the list is shown, or else what is not plain to see. */
export function toastOutcomes(all, { listed = false } = {}) {
  const count = (outcome) => all.filter((one) => one === outcome).length;
  if (all.length === 1 && !listed) {
    if (words[`arrived-${all[0]}`]) toast(words[`arrived-${all[0]}`]);
    return;
  }
  const told = ["new", "known", "later", "diverged"].filter((one) => one === "new" || count(one));
  toast(told.map((one) => say(`imported-${one}`, { count: count(one) })).join(" "));
}
