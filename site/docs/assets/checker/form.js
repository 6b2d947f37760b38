// The form for a new game. Which games seat how many, and have which rules, Python has said.
import { button, explain, settings } from "./page.js";

/** `start` is given the setup and the form's fields. Returns a way to show the form or the game. */
export function newGameForm(panel, start) {
  const form = panel.querySelector("form");
  const fault = form.querySelector(".ck-fault");
  const fields = form.elements;
  const all = (name) => [...form.querySelectorAll(`[name="${name}"]`)];

  function allow(input, allowed) {
    input.disabled = !allowed;
    (input.closest("label") ?? input).hidden = !allowed;
  }

  function fit() {
    const [game, deck] = [fields.game.value, Number(fields.deck.value)];
    const most = settings.seats[game][deck];
    fields.count.value = Math.min(fields.count.value, most);
    for (const count of all("count")) allow(count, count.value <= most);
    for (const rule of all("rule")) allow(rule, rule.dataset.games.split(" ").includes(game));
    all("player").forEach((name, seat) => allow(name, seat < fields.count.value));
    if (fields.rank) {
      const ranks = [...fields.rank.options].slice(1);
      ranks.forEach((rank, at) => allow(rank, at >= ranks.length - deck / 4));
      if (fields.rank.selectedOptions[0].disabled) fields.rank.value = "";
    }
    fault.textContent = "";
  }

  function show(asking, { back = false, note = "" } = {}) {
    const leaving = !form.hidden && !asking;
    form.hidden = !asking;
    panel.querySelector(".ck-game").hidden = asking;
    button(form, "back").hidden = !back;
    fault.textContent = note;
    if (leaving) panel.parentElement.scrollIntoView();
  }

  button(form, "back").onclick = () => show(false);
  button(form, "house").onclick = ({ target }) => {
    const more = target.nextElementSibling;
    more.hidden = !more.hidden;
    target.ariaExpanded = !more.hidden;
  };
  form.onchange = fit;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const pressed = form.querySelector(".ck-main");
    if (pressed.ariaBusy) return;
    pressed.ariaBusy = "true";
    const data = new FormData(form);
    const setup = {
      game: data.get("game"),
      deck: Number(data.get("deck")),
      rules: data.getAll("rule"),
      players: data.getAll("player"),
    };
    try {
      await start(setup, data);
    } catch (error) {
      fault.textContent = explain(error);
    }
    pressed.ariaBusy = null;
  };
  fit();
  return show;
}
