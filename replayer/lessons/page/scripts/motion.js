// Each card flies from where it was to where it is. Face-down cards are interchangeable.
import { isKnown } from "./cards.js";
import { h, times } from "./dom.js";

/** @type {KeyframeAnimationOptions} */
const FLIGHT = { duration: 440, easing: "cubic-bezier(.35,0,.2,1)", fill: "backwards" };
const STAGGER = 45;
const MOST_STAGGERED = 5;

/**
 * The middle of a card on the felt. One that lies in a stack has no element of its own.
 * @typedef {{ zone: string, x: number, y: number, card?: Element }} Spot
 */

/** @param {HTMLElement} felt */
function spotsOn(felt) {
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  const origin = felt.getBoundingClientRect();
  /** @param {Element} element */
  const middle = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2 - origin.left, y: top + height / 2 - origin.top };
  };
  for (const element of felt.querySelectorAll("[data-zone]")) {
    const zone = element.getAttribute("data-zone") ?? "";
    const count = element.getAttribute("data-count");
    if (count) {
      const stack = { zone, ...middle(element.children[0]) };
      times(+count, (at) => spots.set(`${zone} ${at}`, stack));
      continue;
    }
    let hidden = 0;
    for (const card of element.querySelectorAll("[data-card]")) {
      const code = card.getAttribute("data-card") ?? "";
      spots.set(isKnown(code) ? code : `${zone} ${hidden++}`, { zone, card, ...middle(card) });
    }
  }
  return spots;
}

/** @type {(felt: HTMLElement, redraw: () => void) => void} */
export function animate(felt, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const before = spotsOn(felt);
  redraw();
  const after = spotsOn(felt);
  const gone = [...before].filter(([key]) => !after.has(key)).map(([, spot]) => spot);
  let flying = 0;
  for (const [key, to] of after) {
    let from = before.get(key);
    if (!from) {
      const elsewhere = gone.findIndex((spot) => spot.zone !== to.zone);
      if (elsewhere >= 0) [from] = gone.splice(elsewhere, 1);
    }
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const crosses = from.zone !== to.zone;
    const timing = { ...FLIGHT, delay: crosses ? Math.min(flying++, MOST_STAGGERED) * STAGGER : 0 };
    const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
    if (to.card) {
      to.card.animate({ translate }, timing);
      if (crosses) to.card.closest("[data-zone]")?.classList.add("dk-lifted");
    } else if (from.card && crosses) {
      const ghost = felt.appendChild(ghostOf(from.card, to));
      ghost.animate({ translate, opacity: [1, 1, 1, 0] }, timing).onfinish = () => ghost.remove();
    }
  }
}

/**
 * A card that joins a stack has no element there, so its old element flies in its place.
 * @type {(card: Element, to: Spot) => HTMLElement}
 */
function ghostOf(card, { x, y }) {
  card.removeAttribute("data-card");
  return h(".ghost", { "aria-hidden": true, style: `left:${x}px;top:${y}px` }, card);
}
