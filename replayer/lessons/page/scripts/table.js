// The table, for lessons and the notebook: the players round it, the talon, the discard and the play.
/** @import { Code, Content, Scene, Seat } from "./data" */
/** @import { Setting } from "./setting.js" */
import { cardName, cardNames, drawCard, PIPS, suitOf } from "./cards.js";
import { fill, h, icon, set, times, when } from "./dom.js";

// How many cards of a stack are drawn.
const THICKNESS = 3;
// More players than this sit three or four to a row.
const ROOMY = 4;
// A hand that is held to be played from has smaller cards if it has more than this.
const HANDFUL = 8;

export const emptyTable = () => h(".felt");

/**
 * Draws a scene on a table. The reader sits at `near`, and play goes clockwise from him.
 * @param {HTMLElement} felt
 * @param {Setting} setting
 * @param {Scene} scene
 * @param {Seat[]} seats
 */
export function drawTable(felt, setting, scene, seats, near = 0) {
  const count = seats.length;
  const hands = seats.map((one, seat) => drawHand(setting, scene, one, seat));
  const places = times(count, (place) => {
    const seat = (near + place) % count;
    return drawSeat(setting, scene, seats[seat], seat, !seats[seat].playing && hands[seat]);
  });
  const far = places.splice(count > 5 ? 2 : 1, Math.ceil(count / 2));
  const left = places.splice(0, count > 5 ? 2 : 1);
  felt.classList.toggle("dk-crowd", count > ROOMY);
  fill(
    set(felt, { "data-seats": count }),
    h(".row", null, far),
    h(
      ".centre",
      null,
      drawTalon(setting, scene.talon),
      setting.pile ? drawPile(setting, scene) : drawBout(setting, scene),
      !setting.pile && drawDiscard(setting, scene.discard),
    ),
    h(".row", null, left.reverse(), places.reverse()),
    hands.filter((_, seat) => seats[seat].playing),
  );
}

/** @type {(name: string, key: string, label: string, ...children: Content[]) => HTMLElement} */
function zone(name, key, label, ...children) {
  return h(name, { "data-zone": key, role: "img", "aria-label": label }, children);
}

/** @type {(setting: Setting, scene: Scene, shown: Seat, seat: number, hand: Content) => HTMLElement} */
function drawSeat(setting, scene, { asked, choose }, seat, hand) {
  const [name, role, size] = [setting.names[seat], scene.roles[seat], scene.sizes[seat]];
  const plate = [
    h("span.name", { title: name }, name),
    size > 0 && h("span.count", null, `${size}`),
    role && h("span.role", null, setting.say(`role.${role}`)),
  ];
  return h(
    `.seat.${when(asked, "asked-seat")}`,
    { style: `--count:${size}`, "data-role": role, "data-side": setting.sides[seat] },
    choose
      ? h("button.plate", { value: seat, "aria-pressed": !!asked, onclick: choose }, plate)
      : h(".plate", null, plate),
    hand,
  );
}

/** @type {(setting: Setting, scene: Scene, shown: Seat, seat: number) => HTMLElement} */
function drawHand(setting, scene, { cards = [], draw, playing }, seat) {
  const codes = times(scene.sizes[seat], (at) => cards[at] ?? "*");
  const looks = playing
    ? `.playing.${when(codes.length > HANDFUL, "long")}`
    : `.hand.${when(!cards.length, "face-down")}`;
  const label = `${setting.names[seat]}: ${cardNames(setting, codes)}`;
  const hand = zone(
    looks,
    `hand${seat}`,
    label,
    draw ? codes.map(draw) : drawCards(setting, codes),
  );
  return set(hand, { role: playing ? "group" : "img" });
}

/** @type {(setting: Setting, key: string, count?: number) => HTMLElement} */
function caption(setting, key, count) {
  return h(
    ".caption",
    null,
    setting.say(key),
    count !== undefined && [" ", h("b", null, `${count}`)],
  );
}

/** @type {(setting: Setting, count: number) => HTMLElement[]} */
const backs = (setting, count) => times(Math.min(THICKNESS, count), () => drawCard(setting, "*"));

/** @type {(setting: Setting, count: number) => HTMLElement} */
function drawTalon(setting, count) {
  const { trump } = setting;
  const named = count ? cardName(setting, trump) : setting.say(`of.${suitOf(trump)}`);
  const label = `${setting.say("ui.talon")}: ${count}. ${setting.say("ui.trumps")}: ${named}`;
  const stack = count
    ? h(".stack.crossed", null, drawCard(setting, trump), backs(setting, count - 1))
    : h(".stack", null, icon(PIPS[suitOf(trump)], "emblem"));
  const told = count ? caption(setting, "ui.talon", count) : caption(setting, "ui.trumps");
  return set(zone(".talon", "talon", label, stack, told), { "data-count": count });
}

/** @type {(setting: Setting, count: number) => HTMLElement} */
function drawDiscard(setting, count) {
  const label = `${setting.say("ui.discard")}: ${count}`;
  const parts = [h(".stack", null, backs(setting, count)), caption(setting, "ui.discard", count)];
  return set(zone(".discard", "discard", label, parts), { "data-count": count });
}

/** @type {(setting: Setting, codes: Code[]) => HTMLElement[]} */
const drawCards = (setting, codes) => codes.map((code) => drawCard(setting, code));

/** @type {(setting: Setting, scene: Scene) => HTMLElement} */
function drawBout(setting, { middle }) {
  const pairs = middle.map((pair) => h(".pair", null, drawCards(setting, pair)));
  const label =
    middle.map((pair) => cardNames(setting, pair)).join("; ") || setting.say("ui.empty");
  const bout = zone(".middle", "table", `${setting.say("ui.table")}: ${label}`, pairs);
  return set(bout, { style: `--count:${pairs.length || 1}` });
}

/** @type {(setting: Setting, scene: Scene) => HTMLElement} */
function drawPile(setting, { middle, buried }) {
  const stake = middle.flat();
  /** @type {(name: string, key: string, codes: Code[]) => Content} */
  const fan = (name, key, codes) => {
    const parts = [h(".hand", null, drawCards(setting, codes)), caption(setting, key)];
    return codes.length > 0 && h(name, { style: `--count:${codes.length}` }, parts);
  };
  const label = `${setting.say("ui.pile")}: ${cardNames(setting, [...buried, ...stake])}`;
  const fans = [fan(".buried", "ui.pile", buried), fan(".stake", "ui.stake", stake)];
  return zone(".middle.pile", "table", label, fans);
}
