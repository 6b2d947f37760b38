// A question being answered. Every verdict is looked up in what the page carries.

class Quiz {
  constructor(viewer, step) {
    const { game } = viewer;
    Object.assign(this, step.question, { viewer, game, step, seat: step.seat, picked: new Set() });
    this.authored = viewer.mode === "questions";
    this.answers = this.answers.map(([verb, cards, to, asked, marked]) => ({
      verb,
      cards,
      to: game.steps[to],
      grade: this.authored ? asked : marked,
    }));
    this.solution = (this.authored && game.steps[this.best ?? -1]) || step;
    this.hand = game.hand(step.parent, viewer.view, step.seat).all;
  }

  pick(at) {
    if (!this.picked.delete(at)) this.picked.add(at);
    if (!this.verdict?.card) this.verdict = null;
    this.viewer.draw();
  }

  submit(verb) {
    const cardless = !this.verbs[verb].together;
    const codes = cardless
      ? []
      : [...this.picked].map((at) => this.hand[at].replace(/.*\*.*/, "*")).sort();
    const verdict = cardless || codes.length ? this.judge(verb, codes) : { note: "nothing" };
    if (verdict.grade === "right" || verdict.grade === "played")
      return this.finish(verdict.to, verdict.grade);
    if (verdict.grade) this.picked.clear();
    this.tell(verdict);
  }

  judge(verb, codes) {
    const key = codes.join(" ");
    const answers = this.answers.filter((answer) => answer.verb === verb);
    const answer = answers.find(({ cards }) => cards === key);
    if (answer) return answer;
    if (codes.includes("*")) return { note: "unknown" };
    const { legal = [""], places, refused = {}, together } = this.verbs[verb];
    const reason = [key, ...codes].map((some) => refused[some]).find(Boolean);
    if (reason) return { grade: "illegal", reason };
    if (!(places ? havePlaces(codes, places) : legal.includes(key)))
      return { grade: "illegal", reason: [together] };
    if (places && answers.some(({ cards }) => codes.every((code) => split(cards).includes(code))))
      return { note: "part" };
    return { grade: this.authored && this.best ? "weak" : "other" };
  }

  hint() {
    const answer = this.answers.find(({ to }) => to === this.solution);
    const code = split(answer?.cards).at(-1);
    const card = code && (code === "*" ? this.game.say("ui.unknown") : spell(this.game, code));
    this.tell({ note: code ? "hint-card" : "hint-verb", card });
  }

  tell(verdict) {
    this.verdict = verdict;
    this.viewer.draw();
    this.viewer.story.feedback.scrollIntoView({ block: "nearest" });
  }

  // Looking into a variation leaves the question open.
  see() {
    const { to } = this.verdict;
    if (to.depth > this.step.depth) this.viewer.go(to);
    else this.finish(to);
  }

  finish(to, grade) {
    this.viewer.answered.add(this.step);
    this.viewer.go(to, grade && { grade });
  }

  draw() {
    const { game } = this;
    const button = (name, key, text, onclick) =>
      h(`button.${name}`, { "data-key": key, onclick }, game.say(text));
    const verbs = Object.keys(this.verbs);
    const cards = this.hand.map((code, at) => {
      const card = drawCard(game, code, "button");
      Object.assign(card, {
        ariaLabel: cardName(game, code),
        ariaPressed: `${this.picked.has(at)}`,
      });
      card.dataset.key = `card${at}`;
      card.onclick = () => this.pick(at);
      return card;
    });
    const word = (verb) => `verb.${this.task === "lays" ? "lays" : verb}`;
    return [
      verbs.length > 0 && h(".picker", { role: "group", "aria-label": game.say("ui.hand") }, cards),
      h(
        ".actions",
        null,
        verbs.map((verb, at) =>
          button(at ? "act" : "act.main", verb, word(verb), () => this.submit(verb)),
        ),
        verbs.length > 0 && button("link", "hint", "ui.hint", () => this.hint()),
        button("link", "answer", "ui.answer", () => this.finish(this.solution)),
      ),
    ];
  }
}

// Whether each card can have one of its places to itself.
function havePlaces(codes, places) {
  const holders = new Map();
  const settle = (code, tried) =>
    places[code]?.some((place) => {
      if (tried.has(place)) return false;
      tried.add(place);
      return (!holders.has(place) || settle(holders.get(place), tried)) && holders.set(place, code);
    });
  return codes.every((code) => settle(code, new Set()));
}
