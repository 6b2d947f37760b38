// My habits. The games are reviewed by a worker of their own, so that practice need not wait.
import { begin, hideExercise } from "./exercise.js";
import { findings, known, myGames } from "./findings.js";
import * as library from "./library.js";
import { action, buttonRow, element, find, guarded, paragraph, part, say, words } from "./page.js";
import { Python, python } from "./python.js";
import { remember } from "./storage.js";

const reviewer = new Python();
const panel = part("habits");
const waiting = find(panel, ".ck-loading");
/** @type {HTMLSelectElement} */
const chooser = find(panel, "select");
// Counts the openings, so that the reviewing for an earlier one knows to stop.
let opened = 0;

async function practise(habit, player, number = 0) {
  const { id, at } = habit.moments[number] ?? {};
  const game = library.get(id);
  if (!game) {
    hideExercise();
    panel.hidden = false;
    return;
  }
  await begin({
    play: await python.call("moment", { text: game.text, player, at }),
    toTheEnd: false,
    title: `${habit.name} · ${say("of", { done: number + 1, count: habit.moments.length })}`,
    task: words["do-better"],
    onward: () => practise(habit, player, number + 1),
  });
  panel.hidden = true;
  scrollTo(0, 0);
}

function card(habit, player) {
  const properties = { className: "ck-main", dataset: { do: "practise" } };
  return element(
    "li",
    { dataset: { habit: habit.key } },
    element("h3", {}, habit.name),
    paragraph(habit.often, "ck-note"),
    paragraph(habit.advice),
    buttonRow(
      action(words.practise, () => practise(habit, player), properties),
      element("a", { href: `../learn/${habit.course}` }, words["in-the-course"]),
    ),
  );
}

const figure = ([name, value]) =>
  element("div", {}, element("dt", {}, name), element("dd", {}, value));

async function draw(games, player, mine) {
  const all = games.map((game) => ({ id: game.id, found: known(game, player) }));
  const reviewed = all.filter(({ found }) => found);
  const summary = reviewed.length && (await python.call("summary", { games: reviewed, player }));
  if (mine !== opened) return;
  const { figures = [], habits = [], caveats = "", points = "" } = summary || {};
  find(panel, "dl").replaceChildren(...figures.map(figure));
  find(panel, "ol").replaceChildren(...habits.map((habit) => card(habit, player)));
  part("caveats").textContent = games.length ? caveats : words["no-games"];
  part("points").textContent = points;
}

/** Shows the games that are reviewed already, and adds each of the others as it is done. */
export async function openHabits() {
  const mine = ++opened;
  const { players, player, games } = await myGames();
  chooser.replaceChildren(...players.map((name) => new Option(name, name, false, name === player)));
  chooser.parentElement.hidden = players.length < 2;
  await draw(games, player, mine);
  const left = games.filter((game) => !known(game, player));
  try {
    for (const [done, game] of left.entries()) {
      if (mine !== opened) return;
      find(waiting, "span").textContent = say("reviewing", { done: done + 1, count: left.length });
      waiting.hidden = false;
      reviewer.start();
      await findings(reviewer, game, player);
      await draw(games, player, mine);
    }
  } catch (error) {
    if (mine === opened) throw error;
  } finally {
    if (mine === opened) closeHabits();
  }
}

export function closeHabits() {
  opened++;
  waiting.hidden = true;
  reviewer.stop(words.stopped);
}

chooser.onchange = guarded(() => {
  remember("me", chooser.value);
  closeHabits();
  return openHabits();
});
