// Each card flies from where it was to where it is. Face-down cards stand in for one another.

const FLIGHT = { duration: 440, easing: "cubic-bezier(.35,0,.2,1)", fill: "backwards" };

function survey(felt) {
  const spots = new Map();
  const origin = felt.getBoundingClientRect();
  const spot = (zone, element, card) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { zone, card, x: left + width / 2 - origin.left, y: top + height / 2 - origin.top };
  };
  for (const element of felt.querySelectorAll("[data-zone]")) {
    const { zone, count } = element.dataset;
    if (count) {
      const stack = spot(zone, element.firstChild);
      times(+count, (at) => spots.set(`${zone} ${at}`, stack));
      continue;
    }
    let hidden = 0;
    for (const card of element.querySelectorAll("[data-card]")) {
      const code = card.dataset.card;
      spots.set(code.includes("*") ? `${zone} ${hidden++}` : code, spot(zone, card, card));
    }
  }
  return spots;
}

function animate(felt, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const before = survey(felt);
  redraw();
  const after = survey(felt);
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
    const timing = { ...FLIGHT, delay: crosses ? Math.min(flying++, 5) * 45 : 0 };
    const offset = `${from.x - to.x}px ${from.y - to.y}px`;
    if (to.card) to.card.animate({ translate: [offset, "0 0"] }, timing);
    else if (from.card && crosses) vanish(felt, from.card, to, offset, timing);
    // The place that receives cards is lifted, so that they fly over the others.
    if (crosses) to.card?.closest(".dk-felt > *").style.setProperty("z-index", 1);
  }
}

// A card that joins a stack has no element of its own there, so its old one makes the trip.
function vanish(felt, card, to, offset, timing) {
  const ghost = h(".ghost", { "aria-hidden": true, style: `left:${to.x}px;top:${to.y}px` }, card);
  card.removeAttribute("data-card");
  felt.append(ghost);
  const frames = { translate: [offset, "0 0"], opacity: [1, 1, 1, 0] };
  ghost.animate(frames, timing).onfinish = () => ghost.remove();
}
