// The tabs under the story: the review, the list of moves and the memory.
/** @import { Viewer } from "./viewer.js" */
import { fill, h, set } from "./dom.js";
import { drawMemory } from "./memory.js";
import { MoveList } from "./moves.js";
import { drawReview } from "./review.js";

// The width from which base.css sets the story beside the table.
const WIDE = 860;

/** The tabs and their panels, of which at most one is open. */
export class Panels {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { lesson, root } = viewer;
    this.viewer = viewer;
    const names = [...(lesson.data.reviewed ? ["review"] : []), "moves", "memory"];
    this.open = lesson.data.reviewed || root.clientWidth >= WIDE ? names[0] : "";
    this.review = h(".review", {
      role: "group",
      tabindex: 0,
      "aria-label": lesson.say("ui.review"),
    });
    this.moves = new MoveList(viewer);
    this.memory = h(".memory", { role: "group", "aria-label": lesson.say("ui.memory") });
    this.tabs = names.map((name) => {
      const onclick = () => this.toggle(name);
      return h("button.tab", { "data-panel": name, onclick }, lesson.say(`ui.${name}`));
    });
    const panels = [this.review, this.moves.element, this.memory];
    this.element = h(".panels", null, h(".tabs", null, this.tabs), panels);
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
    fill(this.memory, open === "memory" && drawMemory(this.viewer.learner));
    this.review.hidden = open !== "review";
    fill(this.review, open === "review" && drawReview(this.viewer));
    this.moves.update();
  }
}
