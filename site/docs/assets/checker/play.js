// The Play tab. A game is its setup, its seed and the user's choices; the page is told the other
// hands only with the record, when the game is over or stopped.
import { Board } from "./board.js";
import { newGameForm } from "./form.js";
import { button, download, explain, guarded, part, settings, wire, words } from "./page.js";
import { keep, recall } from "./storage.js";

const PAUSE = 800;
const LONGEST_SHOW = 8000;

export function playTab(python, study) {
  const panel = part("play");
  let game = recall("game", null);
  let view = null;
  let hurried = false;
  let wake = () => {};

  async function showMoves(frames) {
    const pause = Math.min(PAUSE, LONGEST_SHOW / frames.length);
    hurried = false;
    for (const frame of frames) {
      if (hurried) return;
      board.show({ ...frame, turns: [] });
      await new Promise((resolve) => setTimeout((wake = resolve), pause));
    }
  }

  function showButtons(ended) {
    board.undo.hidden = button(panel, "stop").hidden = ended;
    for (const name of ["study", "download", "lesson", "new"]) button(panel, name).hidden = !ended;
  }

  async function advance(next, { slowly = false } = {}) {
    view = await python.call("play", next);
    keep("game", (game = next));
    const { frames, turns, text, log } = view;
    showForm(false);
    if (!game.choices.length) board.showLog("");
    if (slowly) {
      showButtons(false);
      await showMoves(frames.slice(0, -1));
    }
    board.show({ ...frames.at(-1), turns, ending: words["game-stopped"] });
    board.showLog(text ?? log);
    board.undo.disabled = !game.choices.length;
    showButtons(Boolean(text));
  }

  const choose = (move) => advance({ ...game, choices: [...game.choices, move] }, { slowly: true });
  const board = new Board(panel, guarded((move) => board.alone(() => choose(move))));
  panel.querySelector(".ck-felt").onclick = () => {
    hurried = true;
    wake();
  };

  const showForm = newGameForm(panel, async (setup, data) => {
    const [user] = setup.players;
    const plain = (name) => name.trim().toLowerCase();
    const others = settings.names.filter((name) => plain(name) !== plain(user));
    const players = [user, ...others].slice(0, data.get("count"));
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const dealt = { setup: { ...setup, players }, seed, choices: [] };
    await board.alone(() => advance(dealt, { slowly: true }));
  });

  wire(panel, {
    undo: () => board.alone(() => advance({ ...game, choices: game.choices.slice(0, -1) })),
    stop: () => board.alone(() => advance({ ...game, stop: true })),
    new: () => showForm(true, { back: true }),
    study: () => study(view.text),
    download: () => download(`${view.stem}.durak`, view.text),
    async lesson() {
      const { name, page } = await python.call("lesson", { text: view.text, number: 1 });
      download(name, page);
    },
  });

  return async () => {
    if (view) return;
    if (!game) return showForm(true);
    panel.querySelector("form").hidden = true;
    await advance(game).catch((error) => showForm(true, { note: explain(error) }));
  };
}
