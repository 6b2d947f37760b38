// The editor: the text that Check and Record work on, and its box. The text is one of My games, or
// a stock text (an example or the blank), which becomes one when it is changed.
import { receive, toastOutcomes } from "./arrivals.js";
import { Bookmark } from "./bookmark.js";
import { identityWith, replayable } from "./exports.js";
import * as library from "./library.js";
import { scrollToPlace, scrollToStart, showLines } from "./margin.js";
import { part } from "./page.js";
import { remember, remembered } from "./storage.js";

/** @type {HTMLTextAreaElement} */
const box = part("text");
const listeners = [];
let replacesAll = false;
let lastLength = 0;
// The open game as it was before the present run of erasing.
let unerased;
// The game that was open when the box was cleared.
let cleared;

export const bookmark = new Bookmark("text", () => put(game()?.text ?? "", "elsewhere"));
export const game = () => bookmark.game;
export const text = () => box.value;

/** The listener is told how the text changed: "typing", "tap", "replacing" or "elsewhere". */
export const onChange = (listener) => listeners.push(listener);

function put(value, by) {
  if (box.value !== value) box.value = value;
  const erasing = by === "typing" && value.length < lastLength && unerased?.id === game()?.id;
  if (!erasing) unerased = game();
  lastLength = value.length;
  showLines(value);
  for (const listener of listeners) listener(by);
}

function save(value, undo = []) {
  remember("stock", "");
  const [identity, play] = [game() && identityWith(game(), value), replayable(game()?.play)];
  bookmark.save({ text: value, identity, undo, play, telling: undefined });
}

/** Puts the text that a tap, or undoing one, has made. */
export function tapped(value, undo) {
  save(value, undo);
  put(value, "tap");
}

/** Opens one of My games, or else a stock text. */
export function open(opened, stock = "") {
  cleared = undefined;
  bookmark.open(opened);
  remember("stock", stock);
  put(opened?.text ?? stock, "replacing");
  box.setSelectionRange(0, 0);
  scrollToStart();
}

export const begin = (value) => open(library.add({ text: value }));

/** Puts the same game in other words. */
export function rewrite(value) {
  if (value === box.value) return;
  save(value);
  put(value, "replacing");
}

/** Selects these words of a line, or else all of it. */
export function select(line, column = 1, marked = "") {
  const lines = box.value.split("\n");
  const source = lines[line - 1] ?? "";
  const start = lines.slice(0, line - 1).reduce((sum, above) => sum + above.length + 1, 0);
  const at = marked ? source.indexOf(marked, column - 1) : -1;
  const [from, length] = at < 0 ? [0, source.length] : [at, marked.length];
  box.setSelectionRange(start + from, start + from + length);
  box.focus({ preventScroll: true });
  scrollToPlace(line, from);
}

/**
 * Holding Backspace leaves a crumb of the game's last line, which gives way to the game as it was.
 * Only a text that was never more than a word is dropped.
 */
function sweep(left) {
  if (left.text.trim().includes("\n")) return;
  const whole = unerased ?? left;
  const { identity, undo, play, telling } = whole;
  bookmark.open(undefined);
  if (!/\s/.test(whole.text.trim())) library.erase(left.id);
  else library.put(library.changed(left, { text: whole.text, identity, undo, play, telling }));
}

/** A text pasted in place of all that was there: a new game, or a version of one that is listed. */
async function paste(value) {
  const { games, outcomes } = receive(value, { whole: true, over: game() ?? cleared });
  open(games[0]);
  box.setSelectionRange(box.value.length, box.value.length);
  toastOutcomes(await outcomes);
}

box.onbeforeinput = (event) => {
  const around = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  const arriving = (event.data ?? "").replace(/\r\n?/g, "\n");
  const pasted = event.inputType.startsWith("insertFrom") || arriving.trim().includes("\n");
  replacesAll = !around.trim();
  if (!(replacesAll && pasted && arriving.trim() && event.cancelable)) return;
  event.preventDefault();
  replacesAll = false;
  paste(arriving);
};
box.oninput = () => {
  // Clearing the box, or typing over all of it, leaves the game that was there in the list.
  const empty = !box.value.trim();
  if (empty) cleared = game() ?? cleared;
  if (empty && game()) sweep(game());
  if (replacesAll || empty) bookmark.open(undefined);
  replacesAll = false;
  if (empty) remember("stock", "");
  else save(box.value);
  put(box.value, "typing");
};
put(game()?.text ?? remembered("stock") ?? "", "replacing");
