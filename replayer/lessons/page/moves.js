// The list of moves. Whatever would spoil a question, or show a hidden card, is left out of it.

class MoveList {
  constructor(viewer) {
    this.viewer = viewer;
    this.turns = [];
    for (const step of viewer.game.steps.slice(1)) {
      if (!this.turns.length || (!step.depth && step.turn !== this.turns.at(-1).number)) {
        this.turns.push({ number: step.turn, steps: [], element: h(".turn") });
      }
      this.turns.at(-1).steps.push(step);
    }
    this.buttons = new Map();
    this.list = h(
      ".list",
      { tabindex: 0, role: "group", "aria-label": viewer.game.say("ui.moves") },
      this.turns.map((turn) => turn.element),
    );
    this.toggle = h("button.link", { onclick: () => viewer.change({ spoiled: !viewer.spoiled }) });
    this.element = h(".moves", null, this.list, this.toggle);
  }

  // The steps that may be shown: those that led here, and with open hands, all up to a question.
  safeSteps() {
    const { game, step, view } = this.viewer;
    const path = new Set();
    for (let at = step; at; at = at.parent) path.add(at);
    if (view !== ALL_HANDS) return path;
    const waits = (at) => at && !path.has(at) && this.viewer.asks(at);
    const safe = new Set(path);
    for (const at of game.steps) {
      if (safe.has(at.parent) && !waits(at) && !waits(at.parent.next)) safe.add(at);
    }
    return safe;
  }

  update() {
    const { game, step, view, mode, spoiled } = this.viewer;
    const safe = this.safeSteps();
    for (const turn of this.turns) {
      const shown = turn.steps.filter((at) => spoiled || safe.has(at));
      const asks =
        mode === "questions" &&
        turn.steps.some((at) => !at.depth && !shown.includes(at) && this.viewer.asks(at));
      const looks = [view, mode, asks, shown.map((at) => at.id)].join();
      if (turn.looks !== looks) this.drawTurn(Object.assign(turn, { looks }), shown, asks);
    }
    this.toggle.hidden = safe.size === game.steps.length;
    this.toggle.textContent = game.say(spoiled ? "ui.hide-moves" : "ui.show-moves");
    this.current?.removeAttribute("aria-current");
    this.current = this.buttons.get(step);
    this.current?.setAttribute("aria-current", "step");
    const { offsetTop = 0, offsetHeight = 0 } = this.current ?? {};
    this.list.scrollTop = offsetTop - (this.list.clientHeight - offsetHeight) / 2;
  }

  drawTurn(turn, shown, asks) {
    const { viewer } = this;
    const { game, view } = viewer;
    const rows = shown.map((step) => {
      const button = h(
        `button.move.${when(step.minor, "minor")}.${when(step.depth, "branch")}`,
        {
          tabindex: -1,
          "data-step": step.id,
          style: `--depth:${Math.min(step.depth, 5)}`,
          onclick: () => viewer.go(step),
        },
        moveText(game, step, view),
      );
      this.buttons.set(step, button);
      return button;
    });
    const veiled = turn.steps.find((step) => !step.depth && !shown.includes(step));
    const label = game.say("ui.hidden-turn", { n: turn.number });
    const veil =
      veiled &&
      h(
        "button.move.veil",
        {
          tabindex: -1,
          title: label,
          onclick: () => viewer.approach(veiled),
        },
        h("span.unseen", null, label),
        asks && h("span.tag", null, game.say("ui.has-question")),
      );
    fill(turn.element, h("span.number", null, `${turn.number}`), h(".rows", null, rows, veil));
  }
}

function moveText(game, step, view, meaning) {
  const mark = step.mark && [
    " ",
    h("b.mark", { "data-mark": step.mark }, step.mark, meaning && h("small", null, ` ${meaning}`)),
  ];
  return [withCards(game, game.text(step.move, view)), mark];
}
