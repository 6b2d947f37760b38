// The margin of the editor: line numbers, and stripes on the lines that have findings. It is an
// unseen copy of the text behind the box, which wraps as the box does and gives it its height.
import { element, find, part } from "./page.js";

const frame = find(part("check"), ".ck-editor");
const margin = find(frame, ".ck-margin");
let shown = [];

/** Only the lines that differ are laid out again. */
export function showLines(text) {
  const lines = text.split("\n");
  const most = Math.min(lines.length, shown.length);
  let [above, below] = [0, 0];
  while (above < most && lines[above] === shown[above]) above++;
  while (above + below < most && lines.at(-1 - below) === shown.at(-1 - below)) below++;
  const changed = document.createRange();
  changed.setStart(margin, above);
  changed.setEnd(margin, shown.length - below);
  changed.deleteContents();
  const fresh = document.createDocumentFragment();
  for (const line of lines.slice(above, lines.length - below))
    fresh.append(element("div", {}, line));
  changed.insertNode(fresh);
  shown = lines;
}

export function markLines(diagnostics) {
  for (const line of margin.querySelectorAll("[class]")) line.removeAttribute("class");
  // The first finding of a line gives it its colour.
  for (const { line, severity } of [...diagnostics].reverse()) {
    margin.children[line - 1]?.setAttribute("class", `ck-${severity}`);
  }
}

/** Scrolls so that this place stands near the top of the box, where no keyboard covers it. */
export function scrollToPlace(line, offset) {
  const row = margin.children[line - 1] ?? margin.lastElementChild;
  const place = document.createRange();
  place.selectNode(row);
  if (offset < row.textContent.length) {
    place.setStart(row.firstChild, offset);
    place.setEnd(row.firstChild, offset + 1);
  }
  const fromTop = place.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  frame.scrollTop += fromTop - frame.clientHeight / 3;
  frame.scrollIntoView({ block: "nearest" });
}

export const scrollToStart = () => frame.scrollTo(0, 0);
