// The migration of what the first release stored. Nothing is erased until its copy is saved.
import * as library from "./library.js";
import { python } from "./python.js";
import { allSaved, erase, read } from "./storage.js";

const old = (name) => read(`durak-checker.${name}`);

const adopt = (text) => library.all().find((game) => game.text === text) ?? library.add({ text });

function eraseOld(...names) {
  if (allSaved()) names.forEach((name) => erase(`durak-checker.${name}`));
}

/** Returns the game that was in the editor, and the tab that was open. */
export function carryOverTexts() {
  const written = (text) => typeof text === "string" && text.trim();
  const [text, tab] = [old("text"), old("tab")];
  [old("earlier")].flat().filter(written).forEach(adopt);
  /** @type {Game["undo"]} */
  const undo = [old("taps") ?? []].flat().map((length) => [length, ""]);
  // A stock text is an example or the blank, untouched.
  const game = written(text) && !old("stock") && library.put({ ...adopt(text), undo });
  eraseOld("earlier", "text", "taps", "stock", "tab");
  return { game, tab };
}

/** A game against the bots was a seed and the user's choices, which only Python can play out. */
export async function carryOverPlay() {
  if (!old("game")) return undefined;
  const { text, play } = await python.call("released", old("game"));
  const game = library.put({ ...adopt(text), play });
  eraseOld("game");
  return game;
}
