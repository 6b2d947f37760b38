// The words beside the table: the step or the question, a verdict, and the author's notes.

class Story {
  constructor(viewer) {
    this.viewer = viewer;
    this.told = h(".told", { "aria-live": "polite", "aria-atomic": true });
    this.answer = h(".answer");
    this.feedback = h(".feedback", { role: "status" });
    this.element = h(".story", null, this.told, this.answer, this.feedback);
  }

  update() {
    const { quiz, verdict, explained, game } = this.viewer;
    this.element.classList.toggle("dk-quiz", !!quiz);
    say(this.told, quiz ? this.question(quiz) : this.step(verdict));
    fill(this.answer, quiz ? quiz.draw() : this.ways());
    const note = explained && h(".inference", null, withCards(game, explained));
    say(this.feedback, quiz?.verdict ? this.verdict(quiz.verdict) : note);
  }

  line(name, text) {
    return text && h(name, null, withCards(this.viewer.game, text));
  }

  // The author sees every hand, so through a player's eyes his words wait to be asked for.
  notes(...notes) {
    const { viewer } = this;
    const some = notes.flat().filter(Boolean);
    if (viewer.view === ALL_HANDS || !some.length) return some;
    const onclick = () => viewer.change({ revealed: !viewer.revealed });
    const text = viewer.game.say(viewer.revealed ? "ui.hide-notes" : "ui.show-notes");
    return [viewer.revealed && some, h("button.link", { "data-key": "notes", onclick }, text)];
  }

  paragraphs(name, numbers = []) {
    return numbers.map((number) => this.line(name, this.viewer.game.text(number)));
  }

  step(verdict) {
    const { game, step, view } = this.viewer;
    const turn = step.parent ? game.say("ui.turn", { n: step.turn }) : game.say("ui.deal");
    return [
      h(".eyebrow", null, turn, step.depth > 0 && h("span.tag", null, game.say("ui.variation"))),
      verdict && this.verdict(verdict),
      h(".headline", null, moveText(game, step, view, step.mark && game.say(`mark.${step.mark}`))),
      this.line(".rule", game.text(step.rule, view)),
      this.line(".news", game.text(step.news, view)),
      this.notes(this.paragraphs(".comment", step.comment)),
      view === ALL_HANDS && this.line(".claims", game.text(step.claims)),
      !step.parent && this.line(".claims", this.legend()),
    ];
  }

  legend() {
    const { game, step, view } = this.viewer;
    const deduced = game.known(step, view)("deduced").length > 0;
    return `${game.say("ui.gold")} ${when(deduced, game.say("ui.blue"))}`;
  }

  question({ game, step, task, prompt }) {
    const asked = prompt && this.viewer.view === ALL_HANDS;
    return [
      h(
        ".eyebrow",
        null,
        game.say("ui.turn", { n: step.turn }),
        h("span.tag", null, game.say("ui.question")),
      ),
      asked && this.paragraphs(".headline", prompt),
      !asked && this.line(".headline", game.say(`task.${task}`, { name: game.names[step.seat] })),
      asked && this.line(".rule", game.say(task === "think" ? "task.think" : "task.pick")),
      !asked && this.notes(this.paragraphs(".comment", prompt)),
    ];
  }

  verdict({ grade, note, card, reason, to }) {
    const { viewer } = this;
    const { game } = viewer;
    if (note)
      return h(
        ".verdict",
        { "data-grade": note },
        withCards(game, game.say(`verdict.${note}`, { card })),
      );
    const see = () => viewer.quiz.see();
    return h(
      ".verdict",
      { "data-grade": grade },
      h("b", null, game.say(`verdict.${grade}`)),
      this.paragraphs("", reason),
      to && this.notes(this.paragraphs("", to.comment)),
      to && h("button.link", { "data-key": "see", onclick: see }, game.say("ui.see")),
    );
  }

  // Where one may go from here, other than straight on.
  ways() {
    const { viewer } = this;
    const { game, step, view } = viewer;
    const button = (name, key, onclick, ...text) =>
      h(`button.${name}`, { "data-key": key, onclick }, text);
    const open = (rival) => view === ALL_HANDS || view === rival.seat + 1 || viewer.revealed;
    const rivals = [
      ...(step.parent?.next === step ? step.parent.variations : []),
      ...(step.next ? [] : step.variations),
    ];
    const ways = [
      step.next &&
        viewer.asks(step.next) &&
        button("act.main", "ask", () => viewer.forward(), game.say("ui.ask")),
      rivals
        .filter(open)
        .map((rival) =>
          button(
            "act",
            rival.id,
            () => viewer.approach(rival),
            `${game.say("ui.instead")}: `,
            viewer.asks(rival) ? game.say("ui.has-question") : moveText(game, rival, view),
          ),
        ),
      step.depth > 0 &&
        button("act", "return", () => viewer.leaveVariation(), game.say("ui.return")),
    ];
    return ways.flat().some(Boolean) && h(".actions", null, ways);
  }
}

// A live region is touched only when its words change, or a screen reader would repeat them.
function say(region, content) {
  const fresh = h("", null, content);
  if (fresh.innerHTML !== region.innerHTML) fill(region, [...fresh.childNodes]);
}
