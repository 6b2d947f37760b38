// The review under Check. It has its own worker: checks go on meanwhile, and ending that stops it.
import * as editor from "./editor.js";
import { button, Complaint, explain, find, part, wire, words } from "./page.js";
import { Python } from "./python.js";

// In pixels, of the report's box.
const [LETTER, PADDING] = [7.9, 24];
const analyst = new Python();
const panel = part("analysis");
const report = panel.querySelector("pre");
let last = null;
let asked = 0;

function show(running, text) {
  panel.hidden = false;
  find(panel, "label").hidden = button(panel, "stop").hidden = !running;
  button(panel, "annotate").hidden = running || !last?.annotated;
  report.textContent = text;
  panel.scrollIntoView({ block: "nearest" });
}

/** Shows the report, and returns a viewer of the reviewed game if that is still the one open. */
export async function analyse(number) {
  const text = editor.text();
  const mine = ++asked;
  last = null;
  show(true, "");
  analyst.start();
  const width = Math.max(30, Math.floor((panel.clientWidth - PADDING) / LETTER));
  try {
    const analysed = await analyst.call("analyse", { text, number, width });
    last = { text, ...analysed };
    if (mine === asked) show(false, last.report);
    if (mine === asked && editor.text() === text) return last.viewer;
  } catch (error) {
    if (mine === asked) show(false, explain(error));
  }
  return undefined;
}

/** A report is of one record, and goes when another is shown. */
export function dropAnalysis() {
  asked++;
  analyst.stop(words.stopped);
  panel.hidden = true;
}

wire(panel, {
  stop: () => analyst.stop(words.stopped),
  annotate() {
    if (editor.text() !== last.text) throw new Complaint(words.changed);
    editor.rewrite(last.annotated);
  },
});
