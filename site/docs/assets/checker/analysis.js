// Analysis has a worker of its own: checks go on meanwhile, and ending the worker stops it.
import * as editor from "./editor.js";
import { button, Complaint, explain, part, wire, words } from "./page.js";
import { Python } from "./python.js";

const SECONDS = 30;
// In pixels, of the report's box.
const [LETTER, PADDING] = [7.9, 24];
const analyst = new Python();
const panel = part("analysis");
const report = panel.querySelector("pre");
let last = null;

function show(running, text) {
  panel.hidden = false;
  panel.querySelector("label").hidden = button(panel, "stop").hidden = !running;
  button(panel, "annotate").hidden = running || !last?.annotated;
  report.textContent = text;
  panel.scrollIntoView({ block: "nearest" });
}

export async function analyse(number) {
  const text = editor.text();
  last = null;
  show(true, "");
  analyst.start();
  const width = Math.max(30, Math.floor((panel.clientWidth - PADDING) / LETTER));
  const given = { text, number, width, seconds: SECONDS };
  try {
    last = { text, ...(await analyst.call("analyse", given)) };
    show(false, last.report);
  } catch (error) {
    show(false, explain(error));
  }
}

wire(panel, {
  stop: () => analyst.stop(words.stopped),
  annotate() {
    if (editor.text() !== last.text) throw new Complaint(words.changed);
    editor.replace(last.annotated);
  },
});

editor.onChange((by) => {
  if (by !== "replacing") return;
  analyst.stop(words.stopped);
  // After the stopped call has had its say.
  setTimeout(() => (panel.hidden = true));
});
