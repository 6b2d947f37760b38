// The table and its controls, for recording and for playing. It draws what Python describes and
// matches taps against the moves on offer; it knows no rule of the game.
import { card, deck, stacks, UNSEEN } from "./cards.js";
import { button, element, find, guarded, words } from "./page.js";

export class Board {
  /** @type {View} */
  #view;
  /** @type {Turn | undefined} */
  #turn;
  #chosen = [];

  /** `move` is given the key of each move made, and `grey` a card that no move has, with the seat. */
  constructor(panel, move, grey = undefined) {
    this.root = find(panel, ".ck-board");
    this.log = find(panel, ".ck-log");
    this.undo = button(this.root, "undo");
    this.move = guarded((key) => this.alone(() => move(key)));
    this.grey = grey && guarded((name) => this.alone(() => grey(name, this.#turn.seat)));
  }

  #part(name) {
    return find(this.root, `.ck-${name}`);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#part("ended").textContent = view.ended ?? "";
    this.#part("said").textContent = view.said;
    this.#drawMiddle(view.position);
    this.#ask(view.turns[0]);
  }

  showLog(text) {
    this.log.textContent = text.trimEnd();
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Picks a move's cards, and leaves it to the user to make it. */
  suggest(key, advice) {
    this.#ask(this.#turn, this.#turn.offers.find((offer) => offer.key === key).cards);
    this.#part("question").textContent = advice;
    find(this.#part("offers"), `[value="${key}"]`).classList.add("ck-advised");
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
    const focused = find(this.root, ":focus");
    [this.#turn, this.#chosen] = [turn, chosen];
    const { seats, outcome } = this.#view.position;
    const question = this.#part("question");
    question.textContent = turn?.question ?? outcome;
    this.root.classList.toggle("ck-over", Boolean(outcome));
    this.#part("seats").replaceChildren(...seats.map((seat, at) => this.#seat(seat, at)));
    this.#drawCards();
    const offered = ({ key, cards, label }) =>
      element(
        "button",
        { className: cards.length ? "ck-main" : "", value: key, onclick: () => this.move(key) },
        label,
      );
    this.#part("offers").replaceChildren(...this.#complete().map(offered));
    if (focused && !focused.isConnected) {
      const same = find(this.root, `[data-card="${focused.dataset.card}"]:enabled`);
      (same ?? question).focus({ preventScroll: true });
    }
  }

  #matching(cards = this.#chosen) {
    const offers = this.#turn?.offers ?? [];
    return offers.filter((offer) => cards.every((name) => offer.cards.includes(name)));
  }

  #complete() {
    return this.#matching().filter(({ cards }) => new Set(cards).size === this.#chosen.length);
  }

  #tap(name) {
    if (this.root.ariaBusy) return;
    if (!this.#matching([name]).length) return this.grey(name);
    if (this.#chosen.includes(name)) {
      const others = this.#chosen.filter((other) => other !== name);
      return this.#ask(this.#turn, others);
    }
    const together = [...this.#chosen, name];
    const chosen = this.#matching(together).length ? together : [name];
    const [only, another] = this.#matching(chosen);
    // A second card may be a slip, so several always wait for their button.
    if (!another && only.cards.length === 1) this.move(only.key);
    else this.#ask(this.#turn, chosen);
  }

  #seat({ name, role, size, doing, holding, side }, at) {
    const turn = this.#view.turns.find(({ seat }) => seat === at);
    const asked = Boolean(turn) && turn === this.#turn;
    const switches = turn && this.#view.turns.length > 1;
    return element(
      switches ? "button" : "div",
      {
        className: "ck-seat",
        dataset: { seat: at, role, side, asked },
        ...(switches && { ariaPressed: asked, onclick: () => this.#ask(turn) }),
      },
      element("b", {}, name),
      element("span", { role: "img", ariaLabel: holding, hidden: role === "out" }, size),
      element("em", {}, doing),
    );
  }

  #drawMiddle({ trump, talon, stacks: lying, below }) {
    const laid = (name) => {
      const made = card(name);
      made.classList.toggle("ck-new", !find(this.#part("stacks"), `[data-card="${name}"]`));
      return made;
    };
    this.#part("talon").replaceChildren(
      element("small", {}, words.trumps),
      card(trump),
      element("small", {}, talon),
    );
    this.#part("stacks").replaceChildren(
      ...(below ? [element("small", {}, below)] : []),
      ...stacks(lying, laid),
    );
  }

  #tappable(name) {
    const playable = this.#matching([name]).length > 0;
    const made = card(name, "button", {
      disabled: !playable && (!this.grey || name === UNSEEN),
      ariaDisabled: playable ? null : "true",
      ariaPressed: this.#chosen.includes(name),
      onclick: () => this.#tap(name),
    });
    made.classList.toggle("ck-grey", !playable);
    made.classList.toggle("ck-fresh", Boolean(this.#view.fresh?.includes(name)));
    made.classList.toggle("ck-held", Boolean(this.#turn?.held?.includes(name)));
    return made;
  }

  #drawCards() {
    const { hand, rows } = this.#view;
    const [cards, unseen] = [this.#part("cards"), this.#part("unseen")];
    const draw = (name) => this.#tappable(name);
    cards.replaceChildren();
    unseen.replaceChildren();
    if (hand) {
      cards.append(element("div", { className: "ck-hand" }, ...hand.map(draw)));
    } else if (this.#turn) {
      cards.append(deck(rows, draw));
      unseen.append(draw(UNSEEN));
      unseen.firstElementChild.append(element("small", {}, words.unseen));
    }
  }
}
