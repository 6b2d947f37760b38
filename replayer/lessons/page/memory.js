// The memory panel: the whole deck, and where the chosen view knows each card to be.

function drawMemory({ game, step, view, quiz }) {
  const places = game.places(step, view);
  const kind = (place) => (typeof place === "number" ? "hand" : place);
  const tags = initials(game.names);
  const cells = [...places].map(([code, place]) => {
    const where = [game.say(`memory.${kind(place)}`), game.names[place]].filter(Boolean).join(": ");
    const label = `${cardName(game, code)}, ${where}`;
    return h(
      `span.cell.${when(isRed(code), "red")}`,
      {
        role: "img",
        title: label,
        "aria-label": label,
        "data-code": code,
        "data-place": kind(place),
      },
      h("b", null, spell(game, code)),
      h("span", null, tags[place]),
    );
  });
  const trumps = [...places].filter(([code]) => game.isTrump(code)).map(([, place]) => place);
  const count = trumps.filter((place) => place !== "discard" && place !== "table").length;
  const unseen = trumps.filter((place) => place === "unseen").length;
  const kinds = ["unseen", "hand", "table", "talon", ...(game.game === "road" ? [] : ["discard"])];
  const key = (place) =>
    h("span", null, h("span.cell", { "data-place": place }), game.say(`memory.${place}`));
  return [
    h(".trumps", null, game.say("memory.trumps", { count, unseen })),
    h(".deck", { style: `--ranks:${game.ranks.length}` }, cells),
    h(".legend", { "aria-hidden": true }, kinds.map(key)),
    // How a card is known may be that it is played next.
    !quiz &&
      inferences(game, step, view).map((text) => h(".inference", null, withCards(game, text))),
  ];
}

function inferences(game, step, view) {
  const hidden = game.names.map((_, seat) => {
    const { candidates } = game.hand(step, view, seat);
    return candidates.length > 0 && possibilities(game, seat, candidates);
  });
  const deduced = game
    .known(
      step,
      view,
    )("deduced")
    .map((code) => deduction(game, code, view));
  return [...hidden.filter(Boolean), ...deduced];
}

// The shortest beginnings that tell the names apart, or else the seats' numbers.
function initials(names) {
  const cuts = [2, 3, 4].map((length) => names.map((name) => [...name].slice(0, length).join("")));
  return (
    cuts.find((cut) => new Set(cut).size === names.length) ?? names.map((_, seat) => `${seat + 1}`)
  );
}
