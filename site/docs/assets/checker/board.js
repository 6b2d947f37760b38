// The table and its controls, for recording and for playing. It draws what Python describes and
// matches taps against the moves on offer; it knows no rule of the game.
import { button, element, words } from "./page.js";

function card(name, tag = "span") {
  const [rank, suit] = name === "*" ? ["*", "*"] : [name.slice(0, -1), name.at(-1)];
  const made = element(
    tag,
    { className: "ck-card" },
    element("b", {}, rank === "*" ? "" : rank),
    element("i", {}, suit === "*" ? "?" : `${suit}\ufe0e`),
  );
  Object.assign(made.dataset, { card: name, suit });
  return made;
}

export class Board {
  #view = null;
  #turn = null;
  #chosen = [];

  /** `move` is given the key of each move that the user makes. */
  constructor(panel, move) {
    this.root = panel.querySelector(".ck-board");
    this.log = panel.querySelector(".ck-log");
    this.undo = button(this.root, "undo");
    this.move = move;
  }

  #part(name) {
    return this.root.querySelector(`.ck-${name}`);
  }

  /** A view has a `position`, the `turns` on offer, and a `hand` or the deck's `rows` to tap. */
  show(view) {
    this.#view = view;
    this.#part("said").textContent = view.said ?? "";
    this.#drawMiddle(view.position);
    this.#ask(view.turns[0]);
  }

  showLog(text) {
    this.log.textContent = text.trimEnd();
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Does the work unless other work is under way, so that a hasty tap is never a second move. */
  async alone(work) {
    if (this.root.ariaBusy) return;
    this.root.ariaBusy = "true";
    try {
      await work();
    } finally {
      this.root.ariaBusy = null;
    }
  }

  #ask(turn, chosen = []) {
    const focused = this.root.contains(document.activeElement) && document.activeElement;
    [this.#turn, this.#chosen] = [turn, chosen];
    const { position, ending } = this.#view;
    const question = this.#part("question");
    question.textContent = turn?.question ?? (position.outcome || ending || "");
    this.#part("seats").replaceChildren(...position.seats.map((seat, at) => this.#seat(seat, at)));
    this.#drawCards();
    this.#part("offers").replaceChildren(
      ...this.#complete().map(({ key, cards, label }) =>
        element(
          "button",
          { className: cards.length ? "ck-main" : "", value: key, onclick: () => this.move(key) },
          label,
        ),
      ),
    );
    if (focused && !focused.isConnected) {
      const same = this.root.querySelector(`[data-card="${focused.dataset.card}"]:enabled`);
      (same ?? question).focus({ preventScroll: true });
    }
  }

  #matching(cards = this.#chosen) {
    const offers = this.#turn?.offers ?? [];
    return offers.filter((offer) => cards.every((name) => offer.cards.includes(name)));
  }

  #complete() {
    return this.#matching().filter((offer) => offer.cards.length === this.#chosen.length);
  }

  #tap(name) {
    if (this.root.ariaBusy) return;
    if (this.#chosen.includes(name)) {
      return this.#ask(this.#turn, this.#chosen.filter((other) => other !== name));
    }
    const together = [...this.#chosen, name];
    const chosen = this.#matching(together).length ? together : [name];
    const [only, another] = this.#matching(chosen);
    // A second card may be a slip, so several always wait for their button.
    if (!another && only.cards.length === 1) this.move(only.key);
    else this.#ask(this.#turn, chosen);
  }

  #seat({ name, role, size, doing, holding }, at) {
    const turn = this.#view.turns.find(({ seat }) => seat === at);
    const switches = turn && this.#view.turns.length > 1;
    const made = element(
      switches ? "button" : "div",
      { className: "ck-seat" },
      element("b", {}, name),
      element("span", { role: "img", ariaLabel: holding, hidden: role === "out" }, size),
      element("em", {}, doing),
    );
    Object.assign(made.dataset, { seat: at, role, asked: Boolean(turn) && turn === this.#turn });
    if (switches) {
      made.ariaPressed = made.dataset.asked;
      made.onclick = () => this.#ask(turn);
    }
    return made;
  }

  #drawMiddle({ trump, talon, stacks, below }) {
    const before = [...this.#part("stacks").querySelectorAll(".ck-card")];
    const laid = (name) => {
      const made = card(name);
      made.classList.toggle("ck-new", !before.some(({ dataset }) => dataset.card === name));
      return made;
    };
    this.#part("talon").replaceChildren(
      element("small", {}, words.trumps),
      card(trump),
      element("small", {}, talon),
    );
    this.#part("stacks").replaceChildren(
      ...(below ? [element("small", {}, below)] : []),
      ...stacks.map((stack) => element("div", { className: "ck-stack" }, ...stack.map(laid))),
    );
  }

  #drawCards() {
    const { hand, rows, turns } = this.#view;
    const tappable = (name) => {
      const made = card(name, "button");
      made.disabled = !this.#matching([name]).length;
      made.ariaPressed = this.#chosen.includes(name);
      made.classList.toggle("ck-held", Boolean(this.#turn?.held?.includes(name)));
      made.onclick = () => this.#tap(name);
      return made;
    };
    const row = (names) => element("div", {}, ...names.map(tappable));
    const cards = this.#part("cards");
    cards.classList.toggle("ck-deck", !hand);
    cards.replaceChildren(...(hand ? [hand] : turns.length ? rows : []).map(row));
  }
}
