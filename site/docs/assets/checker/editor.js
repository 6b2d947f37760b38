// The text that Check and Record work on: its box, line numbers and marks. It is one of My games,
// or a stock text (an example or the blank), which becomes one when it is changed.
import * as library from "./library.js";
import { element, find, part } from "./page.js";
import { remember, remembered } from "./storage.js";

/** @type {HTMLTextAreaElement} */
const box = part("text");
const [margin, marks, numbers] = ["margin", "marks", "numbers"].map((name) =>
  find(part("check"), `.ck-${name}`),
);
const listeners = [];
let lineCount = 0;
let replacesAll = false;
let lastLength = 0;
// The open game as it was before the present run of erasing.
let unerased;

export const bookmark = new library.Bookmark("text", () => put(game()?.text ?? "", "elsewhere"));
export const game = () => bookmark.game;
export const text = () => box.value;

/** The listener is told how the text changed: "typing", "tap", "replacing" or "elsewhere". */
export const onChange = (listener) => listeners.push(listener);

function numberLines() {
  const count = box.value.split("\n").length;
  if (count === lineCount) return;
  lineCount = count;
  numbers.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
}

function put(value, by) {
  if (box.value !== value) box.value = value;
  if (by !== "typing" || value.length >= lastLength) unerased = game();
  lastLength = value.length;
  numberLines();
  for (const listener of listeners) listener(by);
}

function save(value, undo = []) {
  // The text of a game against the bots follows from its moves, so a changed one is another game.
  if (game()?.play) bookmark.open(undefined);
  remember("stock", "");
  bookmark.save({ text: value, undo });
}

/** Puts the text that a tap, or undoing one, has made. */
export function tapped(value, undo) {
  save(value, undo);
  put(value, "tap");
}

/** Opens one of My games, or else a stock text. */
export function open(opened, stock = "") {
  bookmark.open(opened);
  remember("stock", stock);
  put(opened?.text ?? stock, "replacing");
  box.setSelectionRange(0, 0);
  box.scrollTo(0, 0);
}

export const begin = (value) => open(library.add({ text: value }));

/** Opens a text from outside. One that is among My games already is not added twice. */
export const adopt = (value) => open(value.trim() ? library.adopt(value) : undefined);

/** Puts the same game in other words. */
export function rewrite(value) {
  if (value === box.value) return;
  save(value);
  put(value, "replacing");
}

export function mark(diagnostics) {
  const stripe = ({ line, severity }) =>
    element("div", { className: `ck-${severity}`, style: `--line: ${line - 1}` });
  marks.replaceChildren(...diagnostics.map(stripe));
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
  box.scrollTop =
    (line - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  box.scrollIntoView({ block: "nearest" });
}

/** Holding Backspace leaves a crumb of the game, which gives way to the game as it was. */
function sweep(left) {
  const severalLines = (one) => one?.text.trim().includes("\n");
  const crumb = left === unerased ? left.text.trim().length === 1 : !severalLines(left);
  if (!crumb) return;
  const whole = unerased;
  bookmark.open(undefined);
  library.remove(left.id);
  if (severalLines(whole)) library.put(whole);
}

box.onbeforeinput = () => {
  const around = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  replacesAll = !around.trim();
};
box.oninput = () => {
  // Clearing the box, or pasting over all of it, leaves the game that was there in the list.
  const cleared = !box.value.trim();
  if (cleared && game()) sweep(game());
  if (replacesAll || cleared) bookmark.open(undefined);
  // Several lines that arrive at once are announced once, and then put in one by one.
  replacesAll = false;
  if (cleared) remember("stock", "");
  else save(box.value);
  put(box.value, "typing");
};
box.onscroll = () => (margin.style.translate = `0 ${-box.scrollTop}px`);
put(game()?.text ?? remembered("stock") ?? "", "replacing");
