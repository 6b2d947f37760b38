// The table and its controls, for recording and for playing. It draws what Python describes and
// matches taps against the moves on offer; it knows no rule of the game.
import { animate, backdropOf, card, deck, drawTable, emptyTable } from "./drawing.js";
import { framed, UNSEEN } from "./drawing.js";
import { element, find, guarded, unlessBusy, words } from "./page.js";

export class Board {
  /** @type {View} */
  #view;
  /** @type {Turn | undefined} */
  #turn;
  #chosen = [];
  #backdrop;
  #felt = emptyTable();

  /** `move` is given the key of each move made, and `grey` a card that no move has, with the seat. */
  constructor(panel, move, grey = undefined) {
    this.root = find(panel, ".ck-board");
    this.root.prepend(framed(this.#felt));
    this.log = find(panel, ".ck-log");
    this.move = guarded((key) => this.alone(() => move(key)));
    this.grey = grey && guarded((code) => this.alone(() => grey(code, this.#turn.seat)));
  }

  #part(name) {
    return find(this.root, `.ck-${name}`);
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#part("ended").textContent = view.ended ?? "";
    this.#part("said").textContent = view.said;
    this.#part("advice").textContent = "";
    this.#backdrop = backdropOf(view.position);
    animate(this.#felt, () => this.#ask(view.turns[0]));
  }

  showLog(text) {
    this.log.textContent = text.trimEnd();
    this.log.scrollTop = this.log.scrollHeight;
  }

  /** Picks a move's cards, and leaves it to the user to make it. */
  suggest({ key, advice, why }) {
    const offers = (turn) => turn.offers.find((offer) => offer.key === key);
    const turn = this.#view.turns.find(offers);
    if (turn) this.#ask(turn, offers(turn).cards);
    find(this.#part("offers"), `[value="${key}"]`)?.classList.add("ck-advised");
    this.#part("question").textContent = advice;
    this.#part("advice").textContent = why;
  }

  /** Does the work unless other work is under way, so that a hasty tap is never a second move. */
  alone(work) {
    return unlessBusy(this.root, work);
  }

  #ask(turn, chosen = []) {
    const focused = find(this.root, ":focus");
    [this.#turn, this.#chosen] = [turn, chosen];
    const { outcome } = this.#view.position;
    const question = this.#part("question");
    question.textContent = turn?.question ?? outcome;
    this.root.classList.toggle("ck-over", Boolean(outcome));
    this.#drawTable();
    this.#drawDeck();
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
    return offers.filter((offer) => cards.every((code) => offer.cards.includes(code)));
  }

  #complete() {
    return this.#matching().filter(({ cards }) => new Set(cards).size === this.#chosen.length);
  }

  #tap(code) {
    if (this.root.ariaBusy) return;
    if (!this.#matching([code]).length) return this.grey(code);
    if (this.#chosen.includes(code)) {
      const others = this.#chosen.filter((other) => other !== code);
      return this.#ask(this.#turn, others);
    }
    const together = [...this.#chosen, code];
    const chosen = this.#matching(together).length ? together : [code];
    const [only, another] = this.#matching(chosen);
    // A second card may be a slip, so several always wait for their button.
    if (!another && only.cards.length === 1) this.move(only.key);
    else this.#ask(this.#turn, chosen);
  }

  #drawTable() {
    const { position, turns, hand, hands = [] } = this.#view;
    const seats = position.names.map((_, seat) => {
      const turn = turns.find((one) => one.seat === seat);
      return {
        cards: this.#backdrop.sorted(hands[seat] ?? []),
        asked: Boolean(turn) && turn === this.#turn,
        choose: turn && turns.length > 1 ? () => this.#ask(turn) : undefined,
      };
    });
    if (hand) {
      const draw = (code) => this.#tappable(code);
      Object.assign(seats[0], { cards: this.#backdrop.sorted(hand), draw, playing: true });
    }
    drawTable(this.#felt, this.#backdrop, position, seats);
  }

  #tappable(code) {
    const playable = this.#matching([code]).length > 0;
    const made = card(this.#backdrop, code, {
      disabled: !playable && !this.grey,
      ariaDisabled: playable ? null : "true",
      ariaPressed: this.#chosen.includes(code),
      onclick: () => this.#tap(code),
    });
    made.classList.toggle("ck-grey", !playable && Boolean(this.#turn));
    made.classList.toggle("ck-fresh", Boolean(this.#view.fresh?.includes(code)));
    made.classList.toggle("ck-held", Boolean(this.#turn?.held?.includes(code)));
    return made;
  }

  /** Where the mover's hand is not known, any card of the deck may be tapped, or an unseen one. */
  #drawDeck() {
    const { hand, rows } = this.#view;
    const [cards, unseen] = [this.#part("cards"), this.#part("unseen")];
    cards.replaceChildren();
    unseen.replaceChildren();
    if (hand || !this.#turn) return;
    cards.append(deck(rows, (code) => this.#tappable(code)));
    const properties = {
      dataset: { card: UNSEEN },
      disabled: !this.#matching([UNSEEN]).length,
      ariaPressed: this.#chosen.includes(UNSEEN),
      onclick: () => this.#tap(UNSEEN),
    };
    unseen.append(element("button", properties, words.unseen));
  }
}
