// The Check tab: the text is checked and shown as it changes, and the buttons work on it.
import { downloadGame } from "./about.js";
import { analyse, dropAnalysis } from "./analysis.js";
import * as editor from "./editor.js";
import { exported } from "./exports.js";
import { downloadLesson } from "./files.js";
import { linkTo } from "./link.js";
import { markLines } from "./margin.js";
import { action, button, Complaint, element, explain, guarded, MOST_BYTES } from "./page.js";
import { paragraph, part, settings, toast, wire, words } from "./page.js";
import { python } from "./python.js";
import { cachedFor, cacheFor, remember, remembered } from "./storage.js";

const PAUSE = 200;
const LAST = 1_000_000;

const panel = part("check");
/** @type {HTMLSelectElement} */
const chooser = part("number");
/** @type {HTMLSelectElement} */
const examples = part("examples");
/** @type {HTMLInputElement} */
const address = part("address");
/** @type {HTMLInputElement} */
const friend = part("friend");
// Which of the text's records is shown.
let number = remembered("number") ?? 1;
let viewer = null;
let stale = true;
let running = false;
let failed = false;
let writing = false;
let timer;

function choose(chosen) {
  if (chosen !== number) dropAnalysis();
  remember("number", (number = chosen));
}

function listRecords(titles) {
  choose(Math.min(number, titles.length) || 1);
  chooser.replaceChildren(...titles.map((t, at) => element("option", {}, `${at + 1}. ${t}`)));
  chooser.selectedIndex = number - 1;
  chooser.hidden = titles.length < 2;
}

/** A diagnostic, whose heading leads to its line. */
function diagnostic({ line, column, marked, severity, code, message, rule, help, contradicts }) {
  const heading = element(
    "button",
    { className: "ck-finding", onclick: () => editor.select(line, column, marked) },
    element("small", {}, `${words.line} ${line} · ${words[severity]} · ${code}`),
    element("b", {}, message),
  );
  const earlier = (at) =>
    action(`${words.contradicts} ${at}`, () => editor.select(at), { className: "ck-link" });
  const className = `ck-diagnostic ck-callout ck-${severity}`;
  return element(
    "div",
    { className, dataset: { line, column, severity, code } },
    heading,
    ...[rule, help].filter(Boolean).map((text) => paragraph(text)),
    ...contradicts.map(earlier),
  );
}

function showDiagnostics({ valid = undefined, summary = "", diagnostics = [] }) {
  part("summary").textContent = summary;
  part("summary").dataset.valid = valid;
  part("diagnostics").replaceChildren(...diagnostics.map(diagnostic));
  markLines(diagnostics);
}

/** On a phone, whether the table or the text comes first. */
function putFirst(first) {
  remember("first", (panel.dataset.first = first));
}

function showViewer(html, step = undefined) {
  if (html === viewer) return;
  part("viewer").innerHTML = (viewer = html) ?? "";
  window.Durak.mount(part("viewer"), { links: false, step });
}

const shownNow = () => [editor.text(), number, settings.lang].join();

async function checkOnce(text) {
  if (text.length > MOST_BYTES) throw new Complaint(words["too-big"]);
  const verdict = text.trim() ? await python.call("check", { text }) : { records: [] };
  if (stale) return;
  showDiagnostics(verdict);
  part("told").hidden = !verdict.told;
  listRecords(verdict.records);
  if (!verdict.valid && !writing) putFirst("text");
  const html = text.trim() ? await python.call("viewer", { text, number }) : null;
  if (stale) return;
  // Whoever is writing a game, or mending one, wants to see where it has got to.
  showViewer(html, writing || !verdict.valid ? "last" : undefined);
  if (verdict.valid) cacheFor("viewer", shownNow(), html);
}

// One check at a time, always of the newest text, so that work never piles up.
async function catchUp() {
  if (running) return;
  running = true;
  while (stale && !panel.hidden) {
    stale = failed = false;
    try {
      await checkOnce(editor.text());
    } catch (error) {
      failed = true;
      showDiagnostics({ summary: explain(error) });
      showViewer(null);
      putFirst("text");
    }
  }
  running = false;
  panel.dataset.settled = String(!stale);
}

function refresh(delay = 0) {
  friend.checked = Boolean(editor.game()?.friend);
  friend.parentElement.hidden = !editor.game();
  stale = true;
  panel.dataset.settled = "false";
  clearTimeout(timer);
  timer = setTimeout(catchUp, delay);
}

async function copyLink() {
  address.value = await linkTo(exported(editor.game() ?? { text: editor.text() }));
  address.hidden = false;
  address.select();
  try {
    await navigator.clipboard.writeText(address.value);
    toast(words.copied);
  } catch {
    toast(words["copy-by-hand"]);
  }
}

editor.onChange((by) => {
  writing = by === "typing" || by === "tap";
  address.hidden = true;
  if (!writing) dropAnalysis();
  refresh(writing ? PAUSE : 0);
});
chooser.onchange = () => {
  choose(chooser.selectedIndex + 1);
  writing = false;
  refresh();
};
examples.onchange = guarded(async () => {
  const name = examples.value;
  examples.value = "";
  if (name) editor.open(undefined, await python.call("example", { name }));
});
friend.onchange = () => editor.bookmark.save({ friend: friend.checked });
wire(panel, {
  blank: () => editor.open(undefined, words.blank),
  open: () => part("file").click(),
  download: () => downloadGame(editor.game() ?? { text: editor.text() }),
  async format() {
    const text = editor.text();
    const formatted = await python.call("format", { text });
    // While Python was starting, another game may have been opened, or more of this one typed.
    if (editor.text() === text) editor.rewrite(formatted);
  },
  async analyse() {
    // A fault is told at once, without waiting for a second Python to start.
    await python.call("require", { text: editor.text(), number });
    const reviewed = await analyse(number);
    if (reviewed) showViewer(reviewed);
  },
  lesson: () => downloadLesson(editor.text(), number),
  link: copyLink,
});
putFirst(remembered("first") ?? "text");

/** With `table` the game is shown from its start: the text's first game, or its `last`.
 * With `review` it is reviewed at once. */
function openCheck({ table = false, last = false, review = false } = {}) {
  if (table) {
    writing = false;
    choose(last ? LAST : 1);
    showViewer(null);
    putFirst("table");
  }
  const before = cachedFor("viewer", shownNow());
  if (!viewer && before) showViewer(before);
  if (stale || failed || table) refresh();
  if (review) button(panel, "analyse").click();
}

/** `tell` is given a text that turns out to be a story, and the game that holds it. */
export function checkTab(tell) {
  wire(part("told"), { tell: () => tell({ story: editor.text(), game: editor.game() }) });
  return openCheck;
}
