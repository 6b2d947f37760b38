// Which games are mine, and what the review found in each. That is cached, as it is slow to find.
import { about, describeAll } from "./about.js";
import { ownGames } from "./evenings.js";
import { identityOf } from "./library.js";
import { Complaint } from "./page.js";
import { cachedFor, cacheFor, remembered } from "./storage.js";

const MOST_GAMES = 30;

/** In a game against the computer, only the first seat is a person's. */
const peopleOf = (game) => about(game).players.slice(0, game.play ? 1 : undefined);

/** The games that can be reviewed, the latest first, with one version of each. */
async function playedGames() {
  await describeAll();
  const sound = (game) => ["fool", "tie", "open"].includes(about(game)?.state) && !game.telling;
  const games = new Map(
    ownGames()
      .filter(sound)
      .map((game) => [identityOf(game), game]),
  );
  return [...games.values()].reverse();
}

/** All who played, the one whom the user has chosen or else the most frequent, and his games. */
export async function myGames() {
  const games = await playedGames();
  const of = (name) => games.filter((game) => peopleOf(game).includes(name));
  const players = [...new Set(games.flatMap(peopleOf))].sort((a, b) => of(b).length - of(a).length);
  const player = players.find((name) => name === remembered("me")) ?? players[0];
  return { players, player, games: of(player).slice(0, MOST_GAMES) };
}

const nameOf = (game, onlyEnding) => `${onlyEnding ? "ending" : "findings"}.${game.id}`;

/** A game's findings, if they have been found already. */
export const known = (game, player, onlyEnding = false) =>
  cachedFor(nameOf(game, onlyEnding), `${game.stamp} ${player}`);

/** A game's findings, from this Python if need be. A game too tangled to review has none. */
export async function findings(python, game, player, onlyEnding = false) {
  const already = known(game, player) ?? known(game, player, onlyEnding);
  if (already) return already;
  const given = { text: game.text, player, only_ending: onlyEnding };
  const found = await python.call("findings", given).catch((error) => {
    if (!(error instanceof Complaint && python.ready)) throw error;
    return { choices: 0, mistakes: 0, loss: 0, cases: [] };
  });
  cacheFor(nameOf(game, onlyEnding), `${game.stamp} ${player}`, found);
  return found;
}
