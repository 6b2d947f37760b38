// The felt: the players round it, the talon, the discard and the cards in the middle.
/** @import { Code, Content, Scene } from "./data" */
/** @import { Game } from "./game.js" */
/** @import { Viewer } from "./viewer.js" */
import { cardName, cardNames, drawCard, isKnown, PIPS, suitOf } from "./cards.js";
import { h, icon, set, times } from "./dom.js";
import { eyesOf } from "./game.js";
import { deduction, possibilities } from "./memory.js";

// How many cards of a stack are drawn.
const THICKNESS = 3;

/**
 * The reader sits on the near side, and play goes clockwise from him.
 * @param {Viewer} viewer
 */
export function drawTable(viewer) {
  const { game } = viewer;
  const { step, view } = viewer.reading;
  const count = game.names.length;
  const own = [...game.names.keys()].find((seat) => eyesOf(seat) === view) ?? 0;
  const seats = times(count, (place) => drawSeat(viewer, (own + place) % count));
  const far = seats.splice(count > 5 ? 2 : 1, Math.ceil(count / 2));
  const left = seats.splice(0, count > 5 ? 2 : 1);
  const road = game.data.game === "road";
  return [
    h(".row", null, far),
    h(
      ".centre",
      null,
      drawTalon(game, step.scene.talon),
      road ? drawPile(game, step.scene) : drawBout(game, step.scene),
      !road && drawDiscard(game, step.scene.discard),
    ),
    h(".row", null, left.reverse(), seats.reverse()),
  ];
}

/** @type {(name: string, key: string, label: string, ...children: Content[]) => HTMLElement} */
function zone(name, key, label, ...children) {
  return h(name, { "data-zone": key, role: "img", "aria-label": label }, children);
}

/** @type {(viewer: Viewer, seat: number) => HTMLElement} */
function drawSeat(viewer, seat) {
  const { game, step, view } = viewer.reading;
  const { cards } = game.hand(step, view, seat);
  const [name, role] = [game.names[seat], step.scene.roles[seat]];
  const label = `${name}: ${cardNames(game, cards)}`;
  return h(
    ".seat",
    { style: `--count:${cards.length}`, "data-role": role },
    h(
      ".plate",
      null,
      h("span.name", { title: name }, name),
      cards.length > 0 && h("span.count", { "aria-hidden": true }, `${cards.length}`),
      role && h("span.role", null, game.say(`role.${role}`)),
    ),
    zone(
      ".hand",
      `hand${seat}`,
      label,
      cards.map((code, at) => drawHeld(viewer, seat, code, at)),
    ),
  );
}

/**
 * A tap picks a card for an answer, or else tells how it is known or what it could be.
 * @type {(viewer: Viewer, seat: number, code: Code, at: number) => HTMLElement}
 */
function drawHeld(viewer, seat, code, at) {
  const { game, reading, quiz } = viewer;
  const card = drawCard(game, code);
  if (quiz) {
    if (quiz.step.seat !== seat) return card;
    card.classList.toggle("dk-picked", quiz.picked.has(at));
    card.classList.add("dk-handy");
    return set(card, { onclick: () => quiz.pick(at) });
  }
  const deduced = game.known(reading.step, reading.view)("deduced").includes(code);
  if (isKnown(code) && !deduced) return card;
  const title = deduced ? deduction(reading, code) : possibilities(reading, seat);
  card.classList.add(deduced ? "dk-deduced" : "dk-handy");
  return set(card, { title, onclick: () => viewer.explain(title) });
}

/** @type {(game: Game, key: string, count?: number) => HTMLElement} */
function caption(game, key, count) {
  return h(".caption", null, game.say(key), count !== undefined && [" ", h("b", null, `${count}`)]);
}

/** @type {(game: Game, count: number) => HTMLElement[]} */
const backs = (game, count) => times(Math.min(THICKNESS, count), () => drawCard(game, "*"));

/** @type {(game: Game, count: number) => HTMLElement} */
function drawTalon(game, count) {
  const { trump } = game.data;
  const named = count ? cardName(game, trump) : game.say(`of.${suitOf(trump)}`);
  const label = `${game.say("ui.talon")}: ${count}. ${game.say("ui.trumps")}: ${named}`;
  const stack = count
    ? h(".stack.crossed", null, drawCard(game, trump), backs(game, count - 1))
    : h(".stack", null, icon(PIPS[suitOf(trump)], "emblem"));
  const told = count ? caption(game, "ui.talon", count) : caption(game, "ui.trumps");
  return set(zone(".talon", "talon", label, stack, told), { "data-count": count });
}

/** @type {(game: Game, count: number) => HTMLElement} */
function drawDiscard(game, count) {
  const label = `${game.say("ui.discard")}: ${count}`;
  const parts = [h(".stack", null, backs(game, count)), caption(game, "ui.discard", count)];
  return set(zone(".discard", "discard", label, parts), { "data-count": count });
}

/** @type {(game: Game, codes: Code[]) => HTMLElement[]} */
const drawCards = (game, codes) => codes.map((code) => drawCard(game, code));

/** @type {(game: Game, scene: Scene) => HTMLElement} */
function drawBout(game, { middle }) {
  const pairs = middle.map((pair) => h(".pair", null, drawCards(game, pair)));
  const label = middle.map((pair) => cardNames(game, pair)).join("; ") || game.say("ui.empty");
  const bout = zone(".middle", "table", `${game.say("ui.table")}: ${label}`, pairs);
  return set(bout, { style: `--count:${pairs.length || 1}` });
}

/** @type {(game: Game, scene: Scene) => HTMLElement} */
function drawPile(game, { middle, buried }) {
  const stake = middle.flat();
  /** @type {(name: string, key: string, codes: Code[]) => Content} */
  const fan = (name, key, codes) => {
    const parts = [h(".hand", null, drawCards(game, codes)), caption(game, key)];
    return codes.length > 0 && h(name, { style: `--count:${codes.length}` }, parts);
  };
  const label = `${game.say("ui.pile")}: ${cardNames(game, [...buried, ...stake])}`;
  const fans = [fan(".buried", "ui.pile", buried), fan(".stake", "ui.stake", stake)];
  return zone(".middle.pile", "table", label, fans);
}
