// Finding the viewers of a page, and tying them to its address and its keyboard.

const viewers = new WeakMap();
const mounted = () =>
  [...document.querySelectorAll(".durak")].map((root) => viewers.get(root)).filter(Boolean);

// Browsers ration changes of address, so a run of quick steps makes only one.
let linking;
function link({ root, step }) {
  clearTimeout(linking);
  const hash = `#${encodeURIComponent(root.id)}-${step.id}`;
  linking = setTimeout(
    () =>
      root.isConnected &&
      history.replaceState(history.state, "", location.href.split("#")[0] + hash),
    150,
  );
}

function followLink(viewer) {
  const prefix = `#${encodeURIComponent(viewer.root.id)}-`;
  const step =
    location.hash.startsWith(prefix) && viewer.game.byId.get(location.hash.slice(prefix.length));
  if (!step || !viewer.links) return;
  viewer.go(step);
  viewer.felt.scrollIntoView({ block: "nearest" });
}

// With links: false the viewers leave the address alone; step is a step's id, or "last".
function mount(element = document, { links = true, step } = {}) {
  for (const root of [element, ...element.querySelectorAll(".durak")]) {
    if (!root.matches?.(".durak") || viewers.has(root)) continue;
    const viewer = new Viewer(root, links);
    viewers.set(root, viewer);
    const wanted = step === "last" ? viewer.game.main.at(-1) : viewer.game.byId.get(step);
    if (wanted) viewer.change({ step: wanted, quiz: null });
    followLink(viewer);
  }
}

if (!window.Durak?.mount) {
  window.Durak = { ...window.Durak, mount };
  addEventListener("hashchange", () => mounted().forEach(followLink));
  document.addEventListener("keydown", (event) => {
    const [only, other] = mounted();
    const busy = event.target.closest?.(".durak, input, textarea, select, [contenteditable]");
    if (!only || other || busy || event.defaultPrevented) return;
    const { top, bottom } = only.root.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) only.controls.press(event);
  });
  if (document.readyState === "loading")
    document.addEventListener("DOMContentLoaded", () => mount());
  else mount();
}
