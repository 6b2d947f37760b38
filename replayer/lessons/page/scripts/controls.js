// Buttons, menus, keys and swipes.
/** @import { Viewer } from "./viewer.js" */
import { fill, h, icon, set } from "./dom.js";
import { seatOf } from "./learner.js";

/** @type {Record<string, string>} */
const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
const SWIPE = 40;

export class Controls {
  /** @type {Record<string, HTMLElement>} */
  buttons = {};

  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { lesson, learner } = viewer;
    this.viewer = viewer;
    /** @type {Record<string, () => void>} */
    this.deeds = {
      first: () => viewer.restart(),
      previous: () => viewer.back(),
      next: () => viewer.forward(),
      last: () => viewer.go(lesson.end),
      play: () => viewer.autoplay(!viewer.timer),
    };
    for (const name of Object.keys(this.deeds)) {
      this.buttons[name] = h("button.nav", { "data-go": name, onclick: () => this.act(name) });
      this.label(name, name);
    }
    this.slider = document.createElement("input");
    set(this.slider, {
      class: "dk-slider",
      type: "range",
      "aria-label": lesson.say("ui.step"),
      oninput: () => viewer.go(learner.main[this.slider.valueAsNumber]),
    });
    this.bar = h(".bar", null, Object.values(this.buttons), this.slider);

    const eyes = lesson.names.map((name) => lesson.say("ui.eyes", { name }));
    const views = [lesson.say("ui.all-hands"), ...eyes, lesson.say("ui.onlooker")];
    const modes = learner.modes.map((mode) => {
      const name = lesson.names[seatOf(mode) ?? 0];
      return new Option(lesson.say(`ui.mode-${mode.split("-")[0]}`, { name }), mode);
    });
    this.menus = h(".menus");
    this.view = this.menu(
      "view",
      views.slice(0, learner.views).map((text, view) => new Option(text, `${view}`)),
      (view) => viewer.look(+view),
    );
    this.mode = this.menu("mode", modes, (mode) => viewer.choose(mode));
  }

  /** @param {string} name */
  act(name) {
    this.deeds[name]();
    this.viewer.frame();
  }

  /** @type {(button: string, name: string) => void} */
  label(button, name) {
    const title = this.viewer.lesson.say(`ui.${name}`);
    set(fill(this.buttons[button], icon(ICONS[name])), { title, "aria-label": title });
  }

  /**
   * A menu, which is shown only if it offers a choice.
   * @type {(name: string, options: Node[], choose: (value: string) => void) => HTMLSelectElement}
   */
  menu(name, options, choose) {
    const select = fill(document.createElement("select"), options);
    set(select, { "data-menu": name, onchange: () => choose(select.value) });
    const label = h("span", null, this.viewer.lesson.say(`ui.${name}`));
    if (options.length > 1) this.menus.append(h("label.menu", null, label, select));
    return select;
  }

  update() {
    const { lesson, learner, timer } = this.viewer;
    const { step, asked, main } = learner;
    const n = main.filter(({ trunk }) => trunk <= step.trunk).length - 1;
    const count = main.length - 1;
    const atStart = !step.parent && !asked;
    const idle = {
      first: atStart,
      previous: atStart,
      next: !!asked || !learner.ahead,
      last: step === main[count],
    };
    for (const [name, off] of Object.entries(idle))
      set(this.buttons[name], { "aria-disabled": off });
    this.label("play", timer ? "pause" : "play");
    set(this.slider, {
      max: count,
      "aria-valuetext": lesson.say("ui.progress", { n, count }),
      style: `--done:${(100 * n) / (count || 1)}%`,
    });
    this.slider.valueAsNumber = n;
    this.view.value = `${learner.view}`;
    this.mode.value = learner.mode;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (!KEYS[key] || altKey || ctrlKey || metaKey || shiftKey) return;
    const [arrow, focused] = [key.startsWith("Arrow"), document.activeElement];
    if (focused?.matches("select") && !arrow) return;
    event.preventDefault();
    if (!arrow || !focused?.matches(".dk-picker *")) return this.act(KEYS[key]);
    const card = key === "ArrowLeft" ? focused.previousSibling : focused.nextSibling;
    if (card instanceof HTMLElement) card.focus();
  }

  /** @param {HTMLElement} element */
  swipeOn(element) {
    /** @type {Touch | false} */
    let start = false;
    element.addEventListener(
      "touchstart",
      ({ touches }) => (start = touches.length === 1 && touches[0]),
      { passive: true },
    );
    element.addEventListener("touchend", ({ changedTouches }) => {
      if (!start) return;
      const end = changedTouches[0];
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down)))
        this.act(across < 0 ? "next" : "previous");
    });
  }
}
