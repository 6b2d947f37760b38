// The text of the record: its box, line numbers and marks, and the texts that it replaced.
import { button, element, part } from "./page.js";
import { keep, recall } from "./storage.js";

const MOST_EARLIER = 5;
const box = part("text");
const margin = part("check").querySelector(".ck-margin");
const [marks, numbers] = margin.children;
const restore = button(part("check"), "restore");
const listeners = [];
let earlier = recall("earlier", []);
// A bundled game or the blank, as long as it is untouched: not worth a place among the earlier.
let stock = recall("stock", false);
let lineCount = 0;

export const text = () => box.value;
const ownText = () => (stock ? "" : box.value);
export const onChange = (listener) => listeners.push(listener);

function numberLines() {
  const count = box.value.split("\n").length;
  if (count === lineCount) return;
  lineCount = count;
  numbers.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
}

function changed(by, toStock = false) {
  keep("stock", (stock = toStock));
  keep("text", box.value);
  numberLines();
  for (const listener of listeners) listener(by);
}

function keepEarlier(texts) {
  earlier = texts.filter((kept) => kept.trim()).slice(-MOST_EARLIER);
  restore.hidden = !earlier.length;
  keep("earlier", earlier);
}

/** Puts the text that a tap, or undoing one, has made. */
export function tapped(value) {
  box.value = value;
  changed("tap");
}

/** Puts another text in the box, and says whether there was one to keep. */
export function replace(value, { stock: toStock = false } = {}) {
  if (value === box.value) return false;
  const old = ownText();
  box.value = value;
  box.setSelectionRange(0, 0);
  box.scrollTo(0, 0);
  changed("replacing", toStock);
  keepEarlier([...earlier.filter((kept) => kept !== old), old]);
  return Boolean(old.trim());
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
  box.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  box.scrollIntoView({ block: "nearest" });
}

// The present text goes to the back, so pressing on comes round to it again.
restore.onclick = () => {
  const present = ownText();
  box.value = earlier.at(-1);
  changed("replacing");
  keepEarlier([present, ...earlier.slice(0, -1)]);
};
restore.hidden = !earlier.length;
box.oninput = () => changed("typing");
box.onscroll = () => (margin.style.translate = `0 ${-box.scrollTop}px`);
box.value = recall("text", "");
numberLines();
