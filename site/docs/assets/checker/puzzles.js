// Puzzles: my own missed wins first, and then new ones without end.
import { eveningOf, nameOf } from "./evenings.js";
import { begin, hideExercise } from "./exercise.js";
import { findings, myGames } from "./findings.js";
import { identityOf } from "./library.js";
import { find, guarded, part, say, words } from "./page.js";
import { python } from "./python.js";
import { read, remember, remembered, write } from "./storage.js";

const SOLVED = "durak-puzzles.solved";
/** @type {HTMLFormElement} */
const form = part("puzzles");
const waiting = part("finding");
// The missed wins that were offered since the page was opened, and passed over.
const skipped = new Set();
// Counts the puzzles asked for, so that a search for an earlier one knows to stop.
let asked = 0;

/** @returns {string[]} */
const solved = () => read(SOLVED) ?? [];

function showCount() {
  find(form, "output").textContent = say("solved", { count: solved().length });
}

async function missedWin(mine) {
  const { player, games } = await myGames();
  for (const [done, game] of games.entries()) {
    find(waiting, "span").textContent = say("searching", { done: done + 1, count: games.length });
    const { cases } = await findings(python, game, player, true);
    if (mine !== asked) break;
    for (const { at, turn } of cases.filter((one) => one.win_thrown)) {
      const key = `${identityOf(game)} ${player} ${at}`;
      if (skipped.has(key) || solved().includes(key)) continue;
      skipped.add(key);
      const play = await python.call("moment", { text: game.text, player, at });
      return { key, play, when: [nameOf(eveningOf(game)), turn && say("turn", { turn })] };
    }
  }
  return undefined;
}

function newPuzzle() {
  find(waiting, "span").textContent = words.dealing;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return python.call("puzzle", { ...remembered("kind"), solved: solved(), seed });
}

function offer(puzzle) {
  const { key, play, when } = puzzle;
  remember("puzzle", puzzle);
  return begin({
    play,
    toTheEnd: true,
    title: when ? [words["missed-win"], ...when].filter(Boolean).join(" · ") : words["new-puzzle"],
    task: when ? words["win-it-now"] : words["one-move-wins"],
    onward: () => next(),
    solved() {
      write(SOLVED, [...new Set([...solved(), key])]);
      remember("puzzle", null);
      showCount();
    },
  });
}

async function next({ own = true, left = undefined } = {}) {
  const mine = ++asked;
  hideExercise();
  remember("kind", Object.fromEntries(new FormData(form)));
  waiting.hidden = false;
  try {
    const puzzle = (own && (await missedWin(mine))) || left || (await newPuzzle());
    if (mine === asked) await offer(puzzle);
  } finally {
    if (mine === asked) waiting.hidden = true;
  }
}

/** Shows the puzzle that was left unsolved, unless a missed win is waiting, or else the next. */
export function openPuzzles() {
  for (const [name, value] of Object.entries(remembered("kind") ?? {})) form[name].value = value;
  showCount();
  const left = remembered("puzzle");
  if (left?.when) skipped.add(left.key);
  return left?.when ? offer(left) : next({ left });
}

export function closePuzzles() {
  asked++;
  waiting.hidden = true;
}

form.onchange = guarded(() => next({ own: false }));
