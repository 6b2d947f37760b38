// The felt: the players round it, the talon, the discard and the cards in the middle.

function drawTable(viewer) {
  const { game, step, view } = viewer;
  const count = game.names.length;
  const nearest = view > 0 && view <= count ? view - 1 : 0;
  return [
    times(count, (place) => drawSeat(viewer, (nearest + place) % count, "abcdefgh"[place])),
    drawTalon(game, step.scene.talon),
    game.game === "road" ? drawPile(game, step.scene) : drawBout(game, step.scene),
    game.game !== "road" && drawDiscard(game, step.scene.discard),
  ];
}

function zone(name, key, label, ...children) {
  return h(name, { "data-zone": key, role: "img", "aria-label": label }, children);
}

function drawSeat(viewer, seat, area) {
  const { game, step, view, quiz } = viewer;
  const { all, candidates, cards: open } = game.hand(step, view, seat);
  const [name, role] = [game.names[seat], step.scene.roles[seat]];
  const deduced = game.known(step, view)("deduced");
  const cards = all.map((code, at) => {
    const card = drawCard(game, code);
    if (quiz) {
      if (quiz.seat !== seat) return card;
      card.classList.toggle("dk-picked", quiz.picked.has(at));
      card.classList.add("dk-handy");
      card.onclick = () => quiz.pick(at);
    } else if (at >= open.length || deduced.includes(code)) {
      card.classList.add(at < open.length ? "dk-deduced" : "dk-handy");
      card.title =
        at < open.length ? deduction(game, code, view) : possibilities(game, seat, candidates);
      card.onclick = () => viewer.explain(card.title);
    }
    return card;
  });
  const hand = zone(".hand", `hand${seat}`, `${name}: ${cardNames(game, all)}`, cards);
  hand.style.setProperty("--count", all.length);
  return h(
    ".seat",
    { style: `grid-area:${area}`, "data-role": role },
    h(
      ".plate",
      null,
      h("span.name", { title: name }, name),
      all.length > 0 && h("span.count", { "aria-hidden": true }, `${all.length}`),
      role && h("span.role", null, game.say(`role.${role}`)),
    ),
    hand,
  );
}

function caption(game, key, count) {
  return h(".caption", null, game.say(key), count != null && [" ", h("b", null, `${count}`)]);
}

function drawTalon(game, count) {
  const suit = suitOf(game.trump);
  const trump = count ? cardName(game, game.trump) : game.say(`of.${suit}`);
  const backs = times(Math.min(3, count - 1), () => drawCard(game, "*"));
  const stack = count ? [drawCard(game, game.trump), backs] : icon(PIPS[suit], "emblem");
  const label = `${game.say("ui.talon")}: ${count}. ${game.say("ui.trumps")}: ${trump}`;
  const told = count ? caption(game, "ui.talon", count) : caption(game, "ui.trumps");
  const talon = zone(".talon", "talon", label, h(".stack", null, stack), told);
  talon.dataset.count = count;
  return talon;
}

function drawDiscard(game, count) {
  const stack = h(
    ".stack",
    null,
    times(Math.min(3, count), () => drawCard(game, "*")),
  );
  const label = `${game.say("ui.discard")}: ${count}`;
  const discard = zone(".discard", "discard", label, stack, caption(game, "ui.discard", count));
  discard.dataset.count = count;
  return discard;
}

function drawBout(game, { middle }) {
  const pairs = middle.map((pair) =>
    h(
      ".pair",
      null,
      pair.map((code) => drawCard(game, code)),
    ),
  );
  const label = middle.map((pair) => cardNames(game, pair)).join("; ") || game.say("ui.empty");
  const bout = zone(".middle", "table", `${game.say("ui.table")}: ${label}`, pairs);
  bout.style.setProperty("--count", Math.max(1, pairs.length));
  return bout;
}

function drawPile(game, { middle, buried }) {
  const stake = middle.flat();
  const fan = (name, key, codes) => {
    const cards = h(
      ".hand",
      { style: `--count:${codes.length}` },
      codes.map((code) => drawCard(game, code)),
    );
    return (
      codes.length > 0 && h(name, { style: `--count:${codes.length}` }, cards, caption(game, key))
    );
  };
  const label = `${game.say("ui.pile")}: ${cardNames(game, [...buried, ...stake])}`;
  return zone(
    ".middle.pile",
    "table",
    label,
    fan(".buried", "ui.pile", buried),
    fan(".stake", "ui.stake", stake),
  );
}
