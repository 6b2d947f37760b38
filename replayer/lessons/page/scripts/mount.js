// The script begins here: it finds the viewers of a page, and ties them to its address and keys.
import { readAddress } from "./address.js";
import { cardName, drawCard, spell } from "./cards.js";
import { animate } from "./motion.js";
import { Backdrop } from "./backdrop.js";
import { drawTable, emptyTable } from "./table.js";
import { Viewer } from "./viewer.js";

/** @type {WeakMap<Element, Viewer>} */
const viewers = new WeakMap();
const mounted = () =>
  [...document.querySelectorAll(".durak")].flatMap((root) => viewers.get(root) ?? []);

/**
 * With links: false the viewers leave the address alone; step is a step's id, or "last".
 * @type {NonNullable<Window["Durak"]>["mount"]}
 */
function mount(element = document, { links = true, step } = {}) {
  for (const data of element.querySelectorAll(".durak > script")) {
    const root = data.parentElement;
    if (!root || viewers.has(root)) continue;
    const viewer = new Viewer(root, links);
    viewers.set(root, viewer);
    viewer.open({ step });
    follow(viewer);
  }
}

/** @param {Viewer} viewer */
function follow(viewer) {
  const place = viewer.links && readAddress(viewer.root);
  if (!place) return;
  viewer.open(place);
  viewer.frame();
}

function followAll() {
  for (const viewer of mounted()) {
    // Back may lead to the address that the page had before any step was taken.
    if (viewer.links && !location.hash) viewer.open({});
    else follow(viewer);
  }
}

/**
 * The only viewer of a page takes the keys without having the focus.
 * @param {KeyboardEvent} event
 */
function press(event) {
  const [only, other] = mounted();
  const busy = document.activeElement?.closest(
    ".durak, input, textarea, select, [contenteditable]",
  );
  if (!only || other || busy || event.defaultPrevented) return;
  const { top, bottom } = only.root.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) only.controls.press(event);
}

/** What the notebook draws its own table with. It is no promise to other pages. */
const drawing = { animate, cardName, drawCard, drawTable, emptyTable, Backdrop, spell };

if (!window.Durak?.mount) {
  window.Durak = { ...window.Durak, mount, drawing };
  addEventListener("hashchange", followAll);
  document.addEventListener("keydown", press);
  if (document.readyState !== "loading") mount();
  else document.addEventListener("DOMContentLoaded", () => mount());
}
