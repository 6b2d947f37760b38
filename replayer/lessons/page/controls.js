// Buttons, menus, keys and swipes.

const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
};
const SWIPE = 40;

class Controls {
  constructor(viewer) {
    const { game } = viewer;
    this.viewer = viewer;
    const deeds = {
      first: () => viewer.go(game.main[0]),
      previous: () => viewer.back(),
      next: () => viewer.forward(),
      last: () => viewer.go(game.main.at(-1)),
      play: () => viewer.autoplay(!viewer.timer),
    };
    this.keys = {
      Home: deeds.first,
      ArrowLeft: deeds.previous,
      ArrowRight: deeds.next,
      End: deeds.last,
    };
    this.buttons = {};
    for (const [name, onclick] of Object.entries(deeds)) {
      this.buttons[name] = h("button.nav", { "data-go": name, onclick });
      this.label(name, name);
    }
    const oninput = () => viewer.go(game.main[this.slider.value]);
    this.slider = h("input.slider", {
      type: "range",
      max: game.main.length - 1,
      "aria-label": game.say("ui.step"),
      oninput,
    });
    this.bar = h(".bar", null, Object.values(this.buttons), this.slider);

    const named = (key) => (game.narrowed ? [] : game.names).map((name) => game.say(key, { name }));
    const views = [game.say("ui.all-hands"), ...named("ui.eyes"), game.say("ui.onlooker")];
    const modes = [["watch", game.say("ui.watch")], ...named("ui.play-as").entries()];
    if (viewer.mode === "questions") modes.unshift(["questions", game.say("ui.questions")]);
    this.view = this.menu("view", views.entries(), (view) => viewer.look(+view));
    this.view.parentNode.hidden = game.narrowed;
    this.mode = this.menu("mode", modes, (mode) => viewer.setMode(mode));
    this.menus = h(".menus", null, this.view.parentNode, this.mode.parentNode);
  }

  label(button, name) {
    const text = this.viewer.game.say(`ui.${name}`);
    Object.assign(fill(this.buttons[button], icon(ICONS[name])), { title: text, ariaLabel: text });
  }

  menu(name, options, choose) {
    const items = [...options].map(([value, text]) => h("option", { value }, text));
    const select = h("select", { "data-menu": name, onchange: () => choose(select.value) }, items);
    h("label.menu", null, h("span", null, this.viewer.game.say(`ui.${name}`)), select);
    return select;
  }

  update() {
    const { game, step, view, mode, quiz, timer } = this.viewer;
    const count = game.main.length - 1;
    const atStart = !step.parent && !quiz;
    const idle = {
      first: atStart,
      previous: atStart,
      next: !step.next || quiz,
      last: step === game.main[count],
    };
    for (const [name, off] of Object.entries(idle)) this.buttons[name].ariaDisabled = `${!!off}`;
    this.label("play", timer ? "pause" : "play");
    this.slider.value = step.trunk;
    this.slider.ariaValueText = game.say("ui.progress", { n: step.trunk, count });
    this.slider.style.setProperty("--done", `${(100 * step.trunk) / (count || 1)}%`);
    this.view.value = view;
    this.mode.value = mode;
  }

  press(event) {
    const { key, target } = event;
    if (!this.keys[key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const arrow = key.startsWith("Arrow");
    if (target.matches("select") && !arrow) return;
    event.preventDefault();
    if (!arrow || !target.matches(".dk-picker *")) return this.keys[key]();
    target[key === "ArrowLeft" ? "previousSibling" : "nextSibling"]?.focus();
  }

  swipeOn(element) {
    let start;
    element.addEventListener(
      "touchstart",
      ({ touches }) => (start = touches.length === 1 && touches[0]),
      { passive: true },
    );
    element.addEventListener("touchend", ({ changedTouches: [end] }) => {
      if (!start) return;
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down)))
        this.keys[across < 0 ? "ArrowRight" : "ArrowLeft"]();
    });
  }
}
