// What survives a reload. It stays in this browser.
import { toast, words } from "./page.js";

const PREFIX = "durak-checker.";
let warned = false;

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (!warned) toast(words.unsaved);
    warned = true;
  }
}
