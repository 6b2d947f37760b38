// Each game's description for the list. Python makes it; it is cached so that the list shows at once.
import { exported } from "./exports.js";
import { download } from "./files.js";
import * as library from "./library.js";
import { Complaint } from "./page.js";
import { python } from "./python.js";
import { cache, cached } from "./storage.js";

const PAUSE = 300;
const listeners = [];
let timer;
let queue = Promise.resolve();

export const onDescribed = (listener) => listeners.push(listener);

/**
 * Perhaps of the game as it was a moment ago.
 * @returns {About | undefined}
 */
export const about = (game) => cached(game.id);

export const isOver = (game) => ["fool", "tie"].includes(about(game)?.state);

/**
 * The panel where a game goes on. One that is over, or is a friend's, is shown in Check, but never
 * a game against the computer that is still being played: its text tells the hidden hands.
 */
export function panelFor(game) {
  if (game.telling) return "tell";
  if (game.play) return game.friend && isOver(game) ? "check" : "play";
  return !game.friend && game.undo?.length && about(game)?.state === "open" ? "record" : "check";
}

// A description that an earlier release cached has no `table`.
const isStale = (game) => about(game)?.stamp !== game.stamp || about(game).table === undefined;

async function describe(game) {
  cache(game.id, { ...(await python.call("about", { text: game.text })), stamp: game.stamp });
  listeners.forEach((listener) => listener(game.id));
}

async function describeStale() {
  for (const game of library.all().filter(isStale).reverse()) {
    await describe(game).catch((error) => error instanceof Complaint || console.error(error));
  }
}

/** One game at a time, so that a tap never waits behind a long list. */
export const describeAll = () => (queue = queue.then(describeStale));

function describeSoon() {
  clearTimeout(timer);
  timer = setTimeout(describeAll, PAUSE);
}

/** Saving a record must not depend on Python, so its name is only as good as is known by now. */
export async function downloadGame(game) {
  if (python.ready && isStale(game)) await describe(game).catch(console.error);
  download(`${about(game)?.stem ?? "durak"}.durak`, exported(game));
}

library.onChange(describeSoon);
