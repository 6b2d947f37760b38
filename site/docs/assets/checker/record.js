// The Record tab: each tap adds a line to the text, which is the same text as under Check.
import { Board } from "./board.js";
import * as editor from "./editor.js";
import { newGameForm } from "./form.js";
import { download, explain, guarded, part, toast, wire, words } from "./page.js";
import { keep, recall } from "./storage.js";

export function recordTab(python, study) {
  const panel = part("record");
  // A tap only adds to the end, so the text's length before it is enough to undo it.
  let lengths = recall("taps", []);

  function keepTaps(kept) {
    keep("taps", (lengths = kept));
    board.undo.disabled = !lengths.length;
  }

  function show(view) {
    showForm(false);
    board.show(view);
    panel.querySelector(".ck-hint").hidden = view.turns.length < 2;
    board.showLog(view.text);
  }

  async function change(text, move, taps) {
    const before = editor.text();
    const view = await python.call("tap", { text, move });
    if (editor.text() !== before) return;
    editor.tapped(view.text);
    keepTaps(taps);
    show(view);
  }

  const tap = (move) => change(editor.text(), move, [...lengths, editor.text().length]);
  const undo = () => change(editor.text().slice(0, lengths.at(-1)), null, lengths.slice(0, -1));
  const board = new Board(panel, guarded((move) => board.alone(() => tap(move))));

  const showForm = newGameForm(panel, async (setup, data) => {
    const rank = data.get("rank") ? Number(data.get("rank")) : null;
    const text = await python.call("begin", { setup, rank, suit: Number(data.get("suit")) });
    if (editor.replace(text)) toast(words.replaced);
    await change(text, null, []);
  });

  wire(panel, {
    undo: () => board.alone(undo),
    new: () => showForm(true, { back: true }),
    study: () => study(editor.text()),
    async download() {
      const text = editor.text();
      download(`${(await python.call("check", { text })).stem}.durak`, text);
    },
  });
  editor.onChange((by) => by === "tap" || !lengths.length || keepTaps([]));
  keepTaps(lengths);

  return async () => {
    const text = editor.text();
    if (!text.trim()) return showForm(true);
    panel.querySelector("form").hidden = panel.querySelector(".ck-game").hidden = true;
    try {
      const view = await python.call("tap", { text });
      show(view);
      if (view.position.outcome && !lengths.length) showForm(true);
    } catch (error) {
      showForm(true, { note: explain(error) });
    }
  };
}
