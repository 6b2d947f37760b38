// What Python says of each game is cached, so that the list shows before Python has started.
import { download } from "./files.js";
import * as library from "./library.js";
import { Complaint } from "./page.js";
import { python } from "./python.js";
import { cache, cached } from "./storage.js";

const PAUSE = 300;
const listeners = [];
let timer;
let running = false;

export const onDescribed = (listener) => listeners.push(listener);

/**
 * Perhaps of the game as it was a moment ago.
 * @returns {About | undefined}
 */
export const about = (game) => cached(game.id);

const isStale = (game) => about(game)?.stamp !== game.stamp;

async function describe(game) {
  cache(game.id, { ...(await python.call("about", { text: game.text })), stamp: game.stamp });
  listeners.forEach((listener) => listener(game.id));
}

/** One game at a time, so that a tap never waits behind a long list. */
export async function describeAll() {
  if (running) return describeSoon();
  running = true;
  for (const game of library.all().filter(isStale).reverse()) {
    await describe(game).catch((error) => error instanceof Complaint || console.error(error));
  }
  running = false;
}

function describeSoon() {
  clearTimeout(timer);
  timer = setTimeout(describeAll, PAUSE);
}

/** Saving a record must not depend on Python, so its name is only as good as is known by now. */
export async function downloadGame(game) {
  if (python.ready && isStale(game)) await describe(game).catch(console.error);
  download(`${about(game)?.stem ?? "durak"}.durak`, game.text);
}

library.onChange(describeSoon);
