// The table, for lessons and the notebook: the players round it, the talon, the discard and the play.
/** @import { Code, Content, Scene, Seat } from "./data" */
/** @import { Backdrop } from "./backdrop.js" */
import { cardName, cardNames, drawCard, PIPS, suitOf } from "./cards.js";
import { fill, h, icon, set, times, when } from "./dom.js";

// How many cards of a stack are drawn.
const THICKNESS = 3;
// More players than this sit three or four to a row.
const FEW_PLAYERS = 4;
// A hand of more cards than this is a long one.
const HANDFUL = 8;

export const emptyTable = () => h(".felt");

/**
 * Draws a scene on a table. The reader sits at `near`, and play goes clockwise from him.
 * @param {HTMLElement} felt
 * @param {Backdrop} backdrop
 * @param {Scene} scene
 * @param {Seat[]} seats
 */
export function drawTable(felt, backdrop, scene, seats, near = 0) {
  const count = seats.length;
  const hands = seats.map((one, seat) => drawHand(backdrop, scene, one, seat));
  // A long hand would push both neighbours out of the row, so it lies along the edge by itself.
  const apart = seats[near].playing || (count > 5 && (seats[near].cards?.length ?? 0) > HANDFUL);
  const places = times(count, (place) => {
    const seat = (near + place) % count;
    return drawSeat(backdrop, scene, seats[seat], seat, !(apart && seat === near) && hands[seat]);
  });
  const far = places.splice(count > 5 ? 2 : 1, Math.ceil(count / 2));
  const left = places.splice(0, count > 5 ? 2 : 1);
  felt.classList.toggle("dk-crowd", count > FEW_PLAYERS);
  fill(
    set(felt, { "data-seats": count }),
    h(".row", null, far),
    h(
      ".centre",
      null,
      drawTalon(backdrop, scene.talon),
      backdrop.pile ? drawPile(backdrop, scene) : drawBout(backdrop, scene),
      !backdrop.pile && drawDiscard(backdrop, scene.discard),
    ),
    h(".row", null, left.reverse(), places.reverse()),
    apart && hands[near],
  );
}

/** @type {(name: string, key: string, label: string, ...children: Content[]) => HTMLElement} */
function zone(name, key, label, ...children) {
  return h(name, { "data-zone": key, role: "img", "aria-label": label }, children);
}

/** @type {(backdrop: Backdrop, scene: Scene, shown: Seat, seat: number, hand: Content) => HTMLElement} */
function drawSeat(backdrop, scene, { asked, choose }, seat, hand) {
  const [name, role, size] = [backdrop.names[seat], scene.roles[seat], scene.sizes[seat]];
  const plate = [
    h("span.name", { title: name }, name),
    size > 0 && h("span.count", null, `${size}`),
    role && h("span.role", null, backdrop.say(`role.${role}`)),
  ];
  return h(
    `.seat.${when(asked, "asked-seat")}.${when(!hand, "apart")}`,
    { style: `--count:${hand ? size : 0}`, "data-role": role, "data-side": backdrop.sides[seat] },
    choose
      ? h("button.plate", { value: seat, "aria-pressed": !!asked, onclick: choose }, plate)
      : h(".plate", null, plate),
    hand,
  );
}

/** @type {(backdrop: Backdrop, scene: Scene, shown: Seat, seat: number) => HTMLElement} */
function drawHand(backdrop, scene, { cards = [], draw, playing }, seat) {
  const codes = times(scene.sizes[seat], (at) => cards[at] ?? "*");
  const looks = playing
    ? `.playing.${when(codes.length > HANDFUL, "long")}`
    : `.hand.${when(!cards.length, "face-down")}`;
  const label = `${backdrop.names[seat]}: ${cardNames(backdrop, codes)}`;
  const drawn = draw ? codes.map(draw) : drawCards(backdrop, codes);
  const hand = zone(looks, `hand${seat}`, label, drawn);
  return set(hand, { role: playing ? "group" : "img", style: `--count:${codes.length}` });
}

/** @type {(backdrop: Backdrop, key: string, count?: number) => HTMLElement} */
function caption(backdrop, key, count) {
  const figure = count !== undefined && [" ", h("b", null, `${count}`)];
  return h(".caption", null, backdrop.say(key), figure);
}

/** @type {(backdrop: Backdrop, count: number) => HTMLElement[]} */
const backs = (backdrop, count) => times(Math.min(THICKNESS, count), () => drawCard(backdrop, "*"));

/** @type {(backdrop: Backdrop, count: number) => HTMLElement} */
function drawTalon(backdrop, count) {
  const { trump } = backdrop;
  const named = count ? cardName(backdrop, trump) : backdrop.say(`of.${suitOf(trump)}`);
  const label = `${backdrop.say("ui.talon")}: ${count}. ${backdrop.say("ui.trumps")}: ${named}`;
  const stack = count
    ? h(".stack.crossed", null, drawCard(backdrop, trump), backs(backdrop, count - 1))
    : h(".stack", null, icon(PIPS[suitOf(trump)], "emblem"));
  const told = count ? caption(backdrop, "ui.talon", count) : caption(backdrop, "ui.trumps");
  return set(zone(".talon", "talon", label, stack, told), { "data-count": count });
}

/** @type {(backdrop: Backdrop, count: number) => HTMLElement} */
function drawDiscard(backdrop, count) {
  const label = `${backdrop.say("ui.discard")}: ${count}`;
  const parts = [h(".stack", null, backs(backdrop, count)), caption(backdrop, "ui.discard", count)];
  return set(zone(".discard", "discard", label, parts), { "data-count": count });
}

/** @type {(backdrop: Backdrop, codes: Code[]) => HTMLElement[]} */
const drawCards = (backdrop, codes) => codes.map((code) => drawCard(backdrop, code));

/** @type {(backdrop: Backdrop, scene: Scene) => HTMLElement} */
function drawBout(backdrop, { middle }) {
  const pairs = middle.map((pair) => h(".pair", null, drawCards(backdrop, pair)));
  const label =
    middle.map((pair) => cardNames(backdrop, pair)).join("; ") || backdrop.say("ui.empty");
  const bout = zone(".middle", "table", `${backdrop.say("ui.table")}: ${label}`, pairs);
  return set(bout, { style: `--count:${pairs.length || 1}` });
}

/** @type {(backdrop: Backdrop, scene: Scene) => HTMLElement} */
function drawPile(backdrop, { middle, buried }) {
  const stake = middle.flat();
  /** @type {(name: string, key: string, codes: Code[]) => Content} */
  const fan = (name, key, codes) => {
    const parts = [h(".hand", null, drawCards(backdrop, codes)), caption(backdrop, key)];
    return codes.length > 0 && h(name, { style: `--count:${codes.length}` }, parts);
  };
  const label = `${backdrop.say("ui.pile")}: ${cardNames(backdrop, [...buried, ...stake])}`;
  const fans = [fan(".buried", "ui.pile", buried), fan(".stake", "ui.stake", stake)];
  return zone(".middle.pile", "table", label, fans);
}
