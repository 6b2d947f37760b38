// Starts Python, shows its progress, and switches between the three tabs.
import { checkTab } from "./check.js";
import * as editor from "./editor.js";
import { takeLinked } from "./link.js";
import { button, guarded, part, toast, words } from "./page.js";
import { keepOffline } from "./offline.js";
import { playTab } from "./play.js";
import { Python } from "./python.js";
import { recordTab } from "./record.js";
import { keep, recall } from "./storage.js";

const python = new Python(({ progress, ready, failed }) => {
  const [label, bar] = part("loading").children;
  part("loading").hidden = Boolean(ready || failed);
  if (ready) keepOffline();
  part("failed").hidden = !failed;
  part("reason").textContent = failed ?? "";
  label.textContent = progress < 0.95 ? words.loading : words.starting;
  if (progress < 0.95) bar.value = progress;
  else bar.removeAttribute("value");
});

const tabs = {
  check: checkTab(python),
  record: recordTab(python, study),
  play: playTab(python, study),
};
const names = Object.keys(tabs);
let current;

function open(name, how = {}) {
  keep("tab", (current = name));
  for (const other of names) {
    part(other).hidden = other !== name;
    part(`tab-${other}`).ariaSelected = other === name;
    part(`tab-${other}`).tabIndex = other === name ? 0 : -1;
  }
  tabs[name](how);
}

function study(text) {
  if (editor.replace(text)) toast(words.replaced);
  open("check", { fromStart: true });
  part("viewer").scrollIntoView();
}

async function followAddress() {
  const named = location.hash.slice(1);
  if (names.includes(named)) {
    history.replaceState(null, "", location.pathname + location.search);
    return open(named);
  }
  const text = await takeLinked();
  if (text === null) return;
  if (editor.replace(text)) toast(words.replaced);
  open("check");
}

names.forEach((name, at) => {
  const tab = part(`tab-${name}`);
  tab.onclick = () => open(name);
  tab.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    open(names.at((at + step) % names.length));
    part(`tab-${current}`).focus();
  };
});
button(part("failed"), "retry").onclick = () => {
  python.start();
  open(current);
};

python.start();
part("app").hidden = false;
const remembered = recall("tab");
open(names.includes(remembered) ? remembered : "check");
addEventListener("hashchange", guarded(followAddress));
guarded(followAddress)();
