// The page's start: it loads Python, takes in links and files, and switches between the tabs.
import { describeAll, panelFor } from "./about.js";
import { receive, sortIn, toastOutcomes } from "./arrivals.js";
import { checkTab } from "./check.js";
import * as editor from "./editor.js";
import { onFile } from "./files.js";
import { gamesTab } from "./games.js";
import { linkedDeal, linkedText } from "./link.js";
import { keepOffline } from "./offline.js";
import { button, find, guarded, part, say, toast, words } from "./page.js";
import { playTab } from "./play.js";
import { python } from "./python.js";
import { recordTab } from "./record.js";
import { carryOverPlay, carryOverTexts } from "./released.js";
import { remember, remembered } from "./storage.js";
import { dropRepeat } from "./taps.js";
import { tellPanel } from "./tell.js";
import { closeTraining, openTraining } from "./training.js";

const tabs = {
  games: gamesTab(reopen),
  play: playTab(study),
  record: recordTab(study),
  check: checkTab((how) => open("tell", how)),
  train: openTraining,
};
const names = Object.keys(tabs);
// The Record tab has a second panel, for a game that is told.
const panels = { ...tabs, tell: tellPanel(study) };
const tabOf = (panel) => (panel === "tell" ? "record" : panel);
let current;

function showProgress({ progress, ready, failed, type }) {
  /** @type {HTMLProgressElement} */
  const bar = find(part("loading"), "progress");
  part("loading").hidden = Boolean(ready || failed);
  part("failed").hidden = !failed;
  part("reason").textContent = type === undefined ? failed : say("mime", { file: failed, type });
  find(part("loading"), "span").textContent = progress < 0.95 ? words.loading : words.starting;
  if (progress !== undefined) bar.value = Math.min(progress, 0.95);
  if (ready) started();
}

const started = guarded(async () => {
  keepOffline();
  sortIn();
  const game = await carryOverPlay();
  if (game && !remembered("play")) await tabs.play({ game });
});

const open = guarded((name, how = {}) => {
  if (current === "train") closeTraining();
  remember("tab", (current = name));
  if (tabOf(name) === "record") remember("way", name);
  for (const other of Object.keys(panels)) part(other).hidden = other !== name;
  for (const tab of names) {
    part(`tab-${tab}`).ariaSelected = String(tab === tabOf(name));
    part(`tab-${tab}`).tabIndex = tab === tabOf(name) ? 0 : -1;
  }
  return panels[name](how);
});

/** Begins one of the ways to record: at the table, from a position, or by telling. */
const openWay = (way) => open(way === "tell" ? way : "record", { way });

function study({ game = undefined, last = false, review = false }) {
  if (game) editor.open(game);
  open("check", { table: true, last, review });
  scrollTo(0, 0);
}

function reopen(game) {
  const panel = panelFor(game);
  if (panel === "check") return study({ game });
  if (panel === "record") editor.open(game);
  open(panel, { game });
  scrollTo(0, 0);
}

/** Takes in a file's or a link's games. One is opened, and of several the list is shown. */
async function admit(text, how) {
  const { games, outcomes } = receive(text, how);
  const [game] = games;
  // Where such a game opens depends on whether it is over.
  if (games.length === 1 && game.play && game.friend) await describeAll();
  if (games.length !== 1 || how.listed) open("games");
  else if (game.play) reopen(game);
  else if (how.friend) study({ game });
  else editor.open(game);
  toastOutcomes(await outcomes, how);
}

// The fragment is taken out of the address, lest a reload deal again or undo edits.
const followAddress = guarded(async () => {
  const fragment = location.hash.slice(1);
  const known = /^((record|packed|play)=|(tell|position|no-network)$)/;
  if (!names.includes(fragment) && !known.test(fragment)) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (fragment === "no-network") return toast(words["no-network"]);
  if (fragment === "tell" || fragment === "position") return openWay(fragment);
  const [text, deal] = [await linkedText(fragment), linkedDeal(fragment)];
  if (text === undefined) return open(names.includes(fragment) ? fragment : "play", { deal });
  await admit(text, { friend: true, whole: true });
});

names.forEach((name, at) => {
  const tab = part(`tab-${name}`);
  tab.onclick = () => open(name === "record" ? (remembered("way") ?? name) : name);
  tab.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    open(names.at((at + step) % names.length));
    part(`tab-${tabOf(current)}`).focus();
  };
});
for (const start of part("empty").querySelectorAll("button")) {
  start.onclick = () => open(start.dataset.do);
}
for (const way of document.querySelectorAll("button")) {
  if (way.dataset.way) way.onclick = () => openWay(way.dataset.way);
}
button(part("failed"), "retry").onclick = () => {
  python.start();
  open(current);
};
onFile(part("file"), (text) => admit(text, {}));
onFile(part("archive"), (text) => admit(text, { listed: true }));
part("app").addEventListener("click", dropRepeat, { capture: true });
addEventListener("hashchange", followAddress);

python.tell = showProgress;
python.start();
const released = carryOverTexts();
if (released.game) editor.open(released.game);
part("app").hidden = false;
open([released.tab, remembered("tab"), "games"].find((name) => name in panels));
followAddress();
