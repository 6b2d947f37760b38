// A story beside its table: the words of each step are marked, and a tap on them goes to that step.
import { element } from "./page.js";

export class StoryBox {
  /** @type {HTMLElement[]} */
  #marks = [];

  /** `go` is given the number of the step whose words are tapped. */
  constructor(box, go) {
    this.box = box;
    this.go = go;
  }

  /** @param {DraftStep[]} steps */
  show(story, steps) {
    // Python counts a letter outside the basic plane as one.
    const letters = [...story];
    const text = (start, end) => letters.slice(start, end).join("");
    const inOrder = [...steps.entries()].sort(([, one], [, other]) => one.span[0] - other.span[0]);
    let done = 0;
    this.#marks = [];
    this.box.replaceChildren();
    for (const [at, { span, doubts }] of inOrder) {
      const [start, end] = span.map((offset) => Math.max(offset, done));
      const properties = {
        className: doubts.length ? "ck-doubted" : "",
        onclick: () => this.go(at),
      };
      this.#marks[at] = element("span", properties, text(start, end));
      this.box.append(text(done, start), this.#marks[at]);
      done = end;
    }
    this.box.append(text(done));
  }

  light(step) {
    this.#marks.forEach((mark, at) => (mark.ariaCurrent = at === step ? "step" : null));
    const { offsetTop, offsetHeight } = this.#marks[step];
    this.box.scrollTop = offsetTop - Math.max(0, this.box.clientHeight - offsetHeight) / 2;
  }
}
