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
  last = null;
  show(true, "");
  analyst.start();
  const width = Math.max(30, Math.floor((panel.clientWidth - PADDING) / LETTER));
  try {
    last = { text, ...(await analyst.call("analyse", { text, number, width })) };
    show(false, last.report);
    if (editor.text() === text) return last.viewer;
  } catch (error) {
    // A review that was dropped fails too, and its panel stays hidden.
    if (!panel.hidden) show(false, explain(error));
  }
  return undefined;
}

/** A report is of one record, and goes when another is shown. */
export function dropAnalysis() {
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
