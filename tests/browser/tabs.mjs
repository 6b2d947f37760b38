// The page's own scripts in Node, as tabs of several browser profiles. Each tab has its own copy
// of the scripts, whose folders are the arguments. Commands and calls to Python go by lines of JSON.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const hear = async () => JSON.parse((await lines.next()).value ?? "null");
const tell = (message) => console.log(JSON.stringify(message));

const inert = new Proxy(() => {}, { get: () => inert, set: () => true, apply: () => inert });
const tabs = [];
let current;

/** A storage, which refuses to grow while it is `full`, and tells the profile's other tabs. */
function storage(state = {}) {
  const changed = (key) => {
    const others = tabs.filter((tab) => tab !== current && tab.profile === state);
    for (const tab of others) tab.events.push(key);
  };
  const items = Object.create({
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key] && changed(key),
    setItem(key, value) {
      if (state.full && value.length > (items[key]?.length ?? 0)) throw new Error("full");
      items[key] = value;
      changed(key);
    },
  });
  return Object.assign(state, { items });
}

function enter(tab) {
  current = tab;
  Object.assign(globalThis, { localStorage: tab.profile.items, sessionStorage: tab.session.items });
}

Object.assign(globalThis, {
  window: globalThis,
  setTimeout: () => {},
  addEventListener: (kind, listener) => kind === "storage" && (current.onStorage = listener),
  document: {
    getElementById: () => ({ dataset: { settings: process.argv[2] } }),
    querySelector: (selector) => (selector === "#ck-text" ? current.box : inert),
    createElement: inert,
    createRange: inert,
    createDocumentFragment: inert,
  },
});
console.error = (error) => tell({ failed: error.stack });

const profiles = [storage(), storage()];
for (const [at, folder] of process.argv.slice(3).entries()) {
  const box = { value: "", setSelectionRange() {} };
  const tab = { profile: profiles[at % 2], session: storage(), events: [], box };
  enter(tab);
  const scripts = ["python", "library", "editor", "arrivals", "exports", "evenings", "bookmark"];
  for (const name of [...scripts, "about"]) {
    tab[name] = await import(pathToFileURL(`${folder}/${name}.js`));
  }
  tab.python.python.call = async (call, given) => (tell({ call, given }), hear());
  tab.playing = new tab.bookmark.Bookmark("play", () => {});
  tabs.push(tab);
}

const commands = {
  games: ({ library }) => [...library.all(), ...library.deleted()],
  begin: ({ editor }, { text }) => editor.begin(text),
  open: ({ editor, library }, { id }) => editor.open(library.get(id)),
  tap: ({ editor }, { text }) => editor.tapped(text, []),
  rewrite: ({ editor }, { text }) => editor.rewrite(text),
  play({ playing, library }, { id, ...fields }) {
    playing.open(library.get(id));
    playing.save(fields);
  },
  paste({ box }, { text }) {
    Object.assign(box, { selectionStart: 0, selectionEnd: box.value.length });
    const event = { data: text, inputType: "insertFromPaste", cancelable: true };
    box.onbeforeinput({ ...event, preventDefault() {} });
  },
  edit({ box }, { texts, overAll = false }) {
    Object.assign(box, { selectionStart: 0, selectionEnd: overAll ? box.value.length : 0 });
    box.onbeforeinput({ inputType: "insertText" });
    for (const text of texts) {
      box.value = text;
      box.oninput();
    }
  },
  panels: ({ library, about }) => library.all().map(about.panelFor),
  exported: ({ library, exports }, { ids }) =>
    exports.joined(ids.map(library.get).map(exports.exported)),
  receive: ({ arrivals }, { text, ...how }) => arrivals.receive(text, how).outcomes,
  remove: ({ library }, { id }) => library.remove(library.get(id)),
  restore: ({ library }, { id }) => library.restore(library.deleted().find((g) => g.id === id)),
  score: ({ evenings }) => evenings.scoreOf(evenings.eveningAt(Date.now())),
  fill: ({ profile }, { full }) => (profile.full = full),
  clear() {
    for (const profile of profiles) profile.full = false;
    for (const tab of tabs) {
      enter(tab);
      for (const game of commands.games(tab)) tab.library.erase(game.id);
      tab.editor.open(undefined);
    }
  },
};

for (let command; (command = await hear()); ) {
  const tab = tabs[command.tab];
  enter(tab);
  const result = await commands[command.name](tab, command.given);
  if (["paste", "restore"].includes(command.name)) await tab.arrivals.sortIn();
  for (let other; (other = tabs.find((one) => one.events.length)); ) {
    enter(other);
    other.onStorage({ key: other.events.shift() });
  }
  tell({ result });
}
