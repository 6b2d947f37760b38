// The tabs under the story: the list of moves and the memory.
/** @import { Viewer } from "./viewer.js" */
import { fill, h, set } from "./dom.js";
import { drawMemory } from "./memory.js";
import { MoveList } from "./moves.js";

// The width from which base.css sets the story beside the table.
const WIDE = 860;

export class Panels {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { game, root } = viewer;
    this.viewer = viewer;
    this.open = root.clientWidth >= WIDE ? "moves" : "";
    this.moves = new MoveList(viewer);
    this.memory = h(".memory", { role: "group", "aria-label": game.say("ui.memory") });
    this.tabs = ["moves", "memory"].map((name) => {
      const onclick = () => this.toggle(name);
      return h("button.tab", { "data-panel": name, onclick }, game.say(`ui.${name}`));
    });
    this.element = h(".panels", null, h(".tabs", null, this.tabs), this.moves.element, this.memory);
  }

  /** @param {string} name */
  toggle(name) {
    this.open = this.open === name ? "" : name;
    this.update();
  }

  update() {
    const { open } = this;
    this.element.dataset.open = open;
    for (const tab of this.tabs) set(tab, { "aria-expanded": tab.dataset.panel === open });
    this.moves.element.hidden = open !== "moves";
    this.memory.hidden = open !== "memory";
    fill(this.memory, open === "memory" && drawMemory(this.viewer.reading));
    this.moves.update();
  }
}
