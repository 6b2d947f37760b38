// The Train tab, which has two parts: puzzles, and my habits.
import { hideExercise } from "./exercise.js";
import { closeHabits, openHabits } from "./habits.js";
import { guarded, part } from "./page.js";
import { closePuzzles, openPuzzles } from "./puzzles.js";
import { remember, remembered } from "./storage.js";

const parts = { puzzles: openPuzzles, habits: openHabits };
const switches = [...part("train").querySelectorAll("button")].filter((one) => one.dataset.part);

export function closeTraining() {
  closePuzzles();
  closeHabits();
  hideExercise();
}

export function openTraining({ shown = remembered("training") ?? "puzzles" } = {}) {
  closeTraining();
  remember("training", shown);
  for (const one of switches) {
    one.ariaPressed = String(one.dataset.part === shown);
    part(one.dataset.part).hidden = one.dataset.part !== shown;
  }
  return parts[shown]();
}

for (const one of switches) one.onclick = guarded(() => openTraining({ shown: one.dataset.part }));
