// What the analysis found: the graph of chances, the options of a step, and the mistakes.
/** @import { Content, Figures, Step } from "./data" */
/** @import { Viewer } from "./viewer.js" */
import { withCards } from "./cards.js";
import { button, h, set, svg } from "./dom.js";
import { ALL_HANDS, eyesOf } from "./lesson.js";

// How far from a mistake's ring a tap still means it, in pixels.
const REACH = 22;

export class Graph {
  cursor = svg("path", { class: "dk-cursor" });

  /**
   * @param {Viewer} viewer
   * @param {Element} printed The graph of the illustrated text.
   */
  constructor(viewer, printed) {
    this.viewer = viewer;
    this.element = /** @type {Element} */ (printed.cloneNode(true));
    const plot = this.element.querySelector("svg");
    plot?.append(this.cursor);
    plot?.parentElement?.addEventListener("click", ({ clientX, clientY }) => {
      const box = plot.getBoundingClientRect();
      const [x, y] = [clientX - box.left, clientY - box.top];
      viewer.show(this.ringNear(x, y, box) ?? this.choiceNear((x / box.width) * this.width));
    });
  }

  /** How many steps the graph spans. */
  get width() {
    return this.viewer.lesson.end.trunk;
  }

  /**
   * The mistake whose ring is in sight and nearest to a point, if it is within a finger's reach.
   * @type {(x: number, y: number, box: DOMRect) => Step | undefined}
   */
  ringNear(x, y, { width, height }) {
    const { lesson, step, view } = this.viewer.learner;
    const paths = [...this.element.querySelectorAll("g:not([hidden]) > .dk-faults")];
    const rings = paths
      .flatMap((path) => [...(path.getAttribute("d") ?? "").matchAll(/M(\d+) (\d+)/g)])
      .map(([, trunk, below]) => ({
        trunk: +trunk,
        away: Math.hypot((+trunk / this.width) * width - x, (+below / 100) * height - y),
      }))
      .filter(({ trunk, away }) => away <= REACH && (view === ALL_HANDS || trunk <= step.trunk));
    return lesson.main[rings.sort((a, b) => a.away - b.away)[0]?.trunk];
  }

  /**
   * The judged choice that is nearest to a place in the main line.
   * @param {number} place
   */
  choiceNear(place) {
    const { lesson, learner } = this.viewer;
    /** @param {Step} step */
    const away = (step) => Math.abs(step.trunk - place);
    const judged = lesson.main.filter((step) => step.figures && learner.seesMover(step));
    return judged.sort((a, b) => away(a) - away(b))[0];
  }

  /** A player's line comes from his hand, so another view has only its own, as far as it has got. */
  update() {
    const { lesson, step, view } = this.viewer.learner;
    set(this.cursor, { d: `M${step.trunk} 0V100` });
    const ahead = view === ALL_HANDS ? 0 : 100 - (100 * (step.trunk + 0.5)) / lesson.end.trunk;
    const clip = ahead > 0 ? `clip-path:inset(-9px ${ahead}% -9px -9px)` : "";
    set(this.cursor.ownerSVGElement ?? this.cursor, { style: clip });
    for (const line of this.element.querySelectorAll("[data-seat]")) {
      const own = view === eyesOf(Number(line.getAttribute("data-seat")));
      line.toggleAttribute("hidden", view !== ALL_HANDS && !own);
    }
  }
}

/** @param {Viewer} viewer */
export function drawReview(viewer) {
  const { lesson, learner } = viewer;
  const { step } = learner;
  // The first move of a variation is one of the options of the move that it stands in for.
  const chosen = step.parent?.next ?? step;
  const withheld = learner.asked || learner.isAsked(chosen);
  const figures = (learner.seesMover(chosen) && !withheld && chosen.figures) || [];
  const none = lesson.say(withheld ? "review.figures-later" : "review.no-figures");
  const mistakes = lesson.main.filter((at) => at.mistake && learner.seesMover(at));
  /** @param {Step} at */
  const moment = (at) => {
    const who = `${lesson.names[at.seat ?? 0]} ${at.mark ?? ""}`.trim();
    const label = `${lesson.say("ui.turn", { n: at.turn })}: ${who}`;
    return button("link", `mistake${at.id}`, () => viewer.show(at), label);
  };
  return [
    figures.map((choice) => drawOptions(viewer, choice)),
    !figures.length && h(".method", null, none),
    // They count the choices of every player, and so are not for the eyes of one.
    learner.view === ALL_HANDS &&
      lesson.data.omissions.map((one) => h(".method", null, lesson.text(one))),
    mistakes.length > 0 && h(".moments", null, lesson.say("review.mistakes"), mistakes.map(moment)),
  ];
}

/** @type {(viewer: Viewer, figures: Figures) => Content} */
function drawOptions({ lesson }, { exact, method, options }) {
  const rows = options.map(([move, figure, chance, standing]) =>
    h(
      ".option",
      { role: "listitem", "data-standing": standing, style: `--chance:${chance}%` },
      h(
        "span",
        null,
        withCards(lesson, lesson.text(move)),
        standing.includes("played") && h("span.tag", null, lesson.say("review.played")),
      ),
      h("span.meter"),
      h("span", null, lesson.text(figure)),
    ),
  );
  return [
    h(".options", { role: "list", "data-exact": exact }, rows),
    h(".method", null, lesson.text(method)),
  ];
}
