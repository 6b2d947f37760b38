// The form for a new game. Which games seat how many, and have which rules, Python has said.
import { button, explain, find, settings, unlessBusy } from "./page.js";
import { remember, remembered } from "./storage.js";

const isChoice = (input) => ["radio", "checkbox"].includes(input.type);

function allow(input, allowed) {
  input.disabled = !allowed;
  (input.closest("label") ?? input).hidden = !allowed;
}

export class NewGameForm {
  /** `start` is given the setup and the form's fields. */
  constructor(panel, start) {
    this.panel = panel;
    /** @type {HTMLFormElement} */
    this.form = find(panel, "form");
    this.fault = find(this.form, ".ck-fault");
    this.start = start;
    this.place = `${panel.id}-form-${settings.lang}`;
    this.form.oninput = () => this.#changed();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.fill(remembered(this.place) ?? {});
  }

  /** @returns {HTMLInputElement[]} */
  #all(name) {
    return Array.from(this.form.querySelectorAll(`[name="${name}"]`));
  }

  #values(name) {
    const given = this.#all(name).filter((input) => !isChoice(input) || input.checked);
    return given.map((input) => input.value);
  }

  /** Whether the form could take these values, which are listed by field. */
  fill(fields) {
    for (const [name, values] of Object.entries(fields)) {
      this.#all(name).forEach((input, at) => {
        if (isChoice(input)) input.checked = values.includes(input.value);
        else input.value = values[at] ?? input.value;
      });
    }
    this.#changed();
    const sent = new FormData(this.form);
    const taken = ([name, values]) => values.every((value) => sent.getAll(name).includes(value));
    return Object.entries(fields).every(taken);
  }

  #changed() {
    this.#fit();
    const names = ["game", "count", "deck", "rule", "player", "bot"];
    const fields = Object.fromEntries(names.map((name) => [name, this.#values(name)]));
    remember(this.place, fields);
    this.fault.textContent = "";
  }

  /** Leaves only what suits the game, the deck and the number of players. */
  #fit() {
    const one = (name) => {
      const allowed = this.#all(name).filter((input) => !input.disabled);
      const chosen = allowed.find((input) => input.checked);
      const picked = chosen ?? allowed.find((input) => input.defaultChecked);
      if (picked) picked.checked = true;
      return picked?.value;
    };
    const [game, deck] = [one("game"), Number(one("deck"))];
    for (const count of this.#all("count")) allow(count, count.value <= settings.seats[game][deck]);
    const count = Number(one("count"));
    for (const rule of this.#all("rule")) {
      const { games, counts } = rule.dataset;
      allow(rule, games.split(" ").includes(game) && counts.split(" ").includes(String(count)));
    }
    for (const name of ["player", "first"]) {
      this.#all(name).forEach((input, seat) => allow(input, seat < count));
    }
    this.#all("rank").forEach((rank, at, ranks) => allow(rank, at >= ranks.length - deck / 4));
    one("first");
    one("bot");
  }

  async submit(extra = {}) {
    const data = new FormData(this.form);
    const setup = {
      game: data.get("game"),
      deck: Number(data.get("deck")),
      rules: data.getAll("rule"),
      players: data.getAll("player"),
    };
    const fields = { ...Object.fromEntries(data), ...extra };
    try {
      await unlessBusy(find(this.form, ".ck-main"), () => this.start(setup, fields));
    } catch (error) {
      this.fault.textContent = explain(error);
    }
  }

  show({ back = false, note = "", lead = "" } = {}) {
    this.form.hidden = false;
    find(this.panel, ".ck-game").hidden = true;
    button(this.form, "back").hidden = !back;
    this.fault.textContent = note;
    find(this.form, ".ck-lead").textContent = lead;
  }

  /** Shows the game instead, or nothing while there is none to show yet. */
  hide({ waiting = false } = {}) {
    if (!this.form.hidden) scrollTo(0, 0);
    this.form.hidden = true;
    find(this.panel, ".ck-game").hidden = waiting;
  }
}
