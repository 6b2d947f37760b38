// The browser's storage: what survives a reload. It is of three kinds:
// - kept: games. What the browser refuses stays in memory, and the user is told;
// - cached: what Python can work out again. It gives way when the games need room;
// - remembered: where this tab of the browser is. A new tab starts where the last one was.
import { part, settings } from "./page.js";

const KEPT = "durak-notebook.";
const CACHED = "durak-cache.";
const REMEMBERED = "durak-place.";

/**
 * What the browser has refused, and what it had stored under that key then.
 * @type {Map<string, {value: unknown, over: string | undefined}>}
 */
const unsaved = new Map();
let onOvertaken;

// Where storage is forbidden, even naming it throws.
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const read = (key, area = "localStorage") =>
  attempt(() => JSON.parse(window[area].getItem(key))) ?? undefined;

export const erase = (key) => attempt(() => localStorage.removeItem(key));

export function write(key, value, area = "localStorage") {
  return attempt(() => {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  });
}

const keysFrom = (prefix) =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

const stored = (key) => attempt(() => localStorage.getItem(key));

function saveUnsaved() {
  const overtaken = [];
  for (const [key, { value, over }] of unsaved) {
    if (stored(key) !== over) overtaken.push(value);
    else if (!write(key, value)) {
      keysFrom(CACHED).forEach(erase);
      if (!write(key, value)) continue;
    }
    unsaved.delete(key);
  }
  part("unsaved").hidden = allSaved();
  overtaken.forEach((value) => onOvertaken(value));
}

export const allSaved = () => !unsaved.size;
export const kept = (name) => unsaved.get(KEPT + name)?.value ?? read(KEPT + name);

export function keptNames() {
  const keys = new Set([...keysFrom(KEPT), ...unsaved.keys()]);
  return [...keys].map((key) => key.slice(KEPT.length));
}

export function keep(name, value) {
  const key = KEPT + name;
  unsaved.set(key, { over: stored(key), ...unsaved.get(key), value });
  saveUnsaved();
}

export function discard(name) {
  unsaved.delete(KEPT + name);
  erase(KEPT + name);
  erase(CACHED + name);
  saveUnsaved();
}

/**
 * `changed` is told the name of whatever another tab keeps or discards. If this tab was holding
 * a value in memory for that name, it is never written over the other's: `overtaken` is given it.
 */
export function watchOtherTabs(changed, overtaken) {
  onOvertaken = overtaken;
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(KEPT)) return;
    if (!allSaved()) saveUnsaved();
    changed(key.slice(KEPT.length));
  });
}

const inMemory = new Map();
export const cached = (name) => inMemory.get(name) ?? read(CACHED + name);

export function cache(name, value) {
  if (write(CACHED + name, value)) inMemory.delete(name);
  else inMemory.set(name, value);
}

/** What `cacheFor` was given under this name, if it was for the same `source` and this build. */
export function cachedFor(name, source) {
  const { of, value } = cached(name) ?? {};
  return of === versionOf(source) ? value : undefined;
}

export const cacheFor = (name, source, value) => cache(name, { of: versionOf(source), value });
const versionOf = (source) => `${source} ${settings.python.packages}`;

export const remembered = (name) =>
  read(REMEMBERED + name, "sessionStorage") ?? read(REMEMBERED + name);

export function remember(name, value) {
  write(REMEMBERED + name, value, "sessionStorage");
  write(REMEMBERED + name, value);
}

part("unsaved").hidden = Boolean(write(`${REMEMBERED}visited`, true));
addEventListener("beforeunload", (event) => {
  if (!allSaved()) event.preventDefault();
});
