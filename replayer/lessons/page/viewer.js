// One viewer: where the reader is, through whose eyes, and whether he is being asked.

const WIDE = 900;

class Viewer {
  constructor(root, links) {
    const game = new Game(JSON.parse(root.querySelector(":scope > script").textContent));
    const asksAny = game.steps.some((step) => step.question?.prompt);
    Object.assign(this, {
      root,
      game,
      links,
      step: game.main[0],
      view: ALL_HANDS,
      answered: new Set(),
    });
    // "questions", "watch", or the number of the seat that the reader plays.
    this.mode = asksAny ? "questions" : "watch";
    this.panel = root.clientWidth >= WIDE ? "moves" : null;
    this.felt = h(".felt", { "data-seats": game.names.length, "data-game": game.game });
    this.controls = new Controls(this);
    this.story = new Story(this);
    this.moves = new MoveList(this);
    this.memory = h(".memory", { tabindex: 0, role: "group", "aria-label": game.say("ui.memory") });
    this.tabs = ["moves", "memory"].map((name) => {
      const onclick = () => this.change({ panel: this.panel === name ? null : name });
      return h("button.tab", { "data-panel": name, onclick }, game.say(`ui.${name}`));
    });
    const { bar, menus } = this.controls;
    const panels = h(".panels", null, h(".tabs", null, this.tabs), this.moves.element, this.memory);
    const board = h(".board", null, h(".cloth", null, this.felt), bar);
    this.side = h(".side", null, this.story.element, panels);
    root.prepend(h(".live", null, board, this.side, menus));
    root.tabIndex = 0;
    root.addEventListener("keydown", (event) => this.controls.press(event));
    this.controls.swipeOn(this.felt);
    new ResizeObserver(() => requestAnimationFrame(() => this.holdHeight())).observe(root);
    // A puzzle with nothing to read first opens on its question.
    if (!this.step.comment && this.step.next && this.asks(this.step.next))
      this.quiz = new Quiz(this, this.step.next);
    this.draw();
  }

  // Whether the page stops to ask before this step. It cannot if the view hides the mover's hand.
  asks(step) {
    if (!step.question || this.answered.has(step)) return false;
    if (this.view !== ALL_HANDS && this.view !== step.seat + 1) return false;
    return this.mode === "questions" ? !!step.question.prompt : this.mode === step.seat;
  }

  go(step, verdict) {
    this.stop();
    Object.assign(this, { step, verdict, quiz: null, explained: null });
    animate(this.felt, () => this.draw());
    this.story.element.scrollTop = 0;
    if (this.links) link(this);
  }

  forward() {
    const next = this.quiz?.step ?? this.step.next;
    if (next) this.approach(next);
  }

  // Go to a step, or stop just short of it if it is to be asked.
  approach(step) {
    if (!this.asks(step)) return this.go(step);
    this.stop();
    if (this.step !== step.parent) this.go(step.parent);
    if (this.quiz?.step !== step)
      this.change({ quiz: new Quiz(this, step), verdict: null, explained: null });
    this.story.answer.querySelector("button").focus({ preventScroll: true });
    this.story.answer.scrollIntoView({ block: "nearest" });
  }

  back() {
    if (this.quiz) this.go(this.step);
    else if (this.step.parent) this.go(this.step.parent);
  }

  leaveVariation() {
    let fork = this.step;
    while (fork.depth === this.step.depth) fork = fork.parent;
    this.go(fork);
    this.forward();
  }

  autoplay(on) {
    this.stop();
    if (on && !this.step.next && !this.step.depth) this.go(this.game.main[0]);
    else if (on) this.forward();
    if (on && this.step.next && !this.quiz) {
      const reading = 900 + 28 * this.story.told.textContent.length;
      this.timer = setTimeout(() => this.root.isConnected && this.autoplay(true), reading);
    }
    this.controls.update();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  look(view) {
    this.change({ view, quiz: null, explained: null, revealed: false, spoiled: false });
  }

  setMode(mode) {
    const playing = /\d/.test(mode);
    const view = playing ? +mode + 1 : typeof this.mode === "number" ? ALL_HANDS : this.view;
    Object.assign(this, { mode: playing ? +mode : mode, verdict: null, answered: new Set() });
    this.look(view);
  }

  explain(text) {
    this.change({ explained: this.explained === text ? null : text });
    this.story.feedback.scrollIntoView({ block: "nearest" });
  }

  change(state) {
    Object.assign(this, state);
    this.draw();
  }

  // The felt grows with a long hand but does not shrink back, or the buttons would dodge a finger.
  holdHeight() {
    const { felt } = this;
    if (felt.offsetWidth !== this.width) felt.style.minHeight = "";
    this.width = felt.offsetWidth;
    if (this.width) felt.style.minHeight = `${felt.offsetHeight}px`;
  }

  draw() {
    const { root, panel } = this;
    const focused = root.contains(document.activeElement) && document.activeElement;
    this.side.dataset.open = panel ?? "";
    root.dataset.step = this.step.id;
    fill(this.felt, drawTable(this));
    this.story.update();
    this.controls.update();
    for (const tab of this.tabs) tab.ariaExpanded = `${tab.dataset.panel === panel}`;
    this.moves.element.hidden = panel !== "moves";
    this.memory.hidden = panel !== "memory";
    fill(this.memory, panel === "memory" && drawMemory(this));
    if (panel === "moves") this.moves.update();
    this.holdHeight();
    const story = this.story.element;
    story.tabIndex = story.scrollHeight > story.clientHeight ? 0 : -1;
    // Redrawing must not drop the keyboard out of the viewer.
    if (focused && !focused.checkVisibility()) {
      (root.querySelector(`[data-key="${focused.dataset.key}"]`) ?? root).focus({
        preventScroll: true,
      });
    }
  }
}
