// The Record tab: each tap adds a line to the text, which is the same text as under Check.
import { downloadGame } from "./about.js";
import { Board } from "./board.js";
import * as editor from "./editor.js";
import { eveningAt, eveningOf, scoreOf, scoreTable } from "./evenings.js";
import { NewGameForm } from "./form.js";
import { askAboutCard, askWhatHappened } from "./mishaps.js";
import { button, explain, find, guarded, part, wire } from "./page.js";
import { python } from "./python.js";

const undoing = () => editor.game()?.undo ?? [];

/** How to get the earlier text back from the later. */
function difference(earlier, later) {
  let same = 0;
  while (same < earlier.length && earlier[same] === later[same]) same++;
  return [same, earlier.slice(same)];
}

export function recordTab(study) {
  const panel = part("record");
  const score = find(panel, ".ck-evening");
  let view;
  // The seat that deals, once a game of the evening has decided it.
  let dealer;

  // A game's result can be undone only by whoever has just tapped it.
  let tappedHere = false;

  const showScore = guarded(async (game) => {
    score.replaceChildren(...scoreTable(await scoreOf(eveningOf(game)), "table"));
  });

  function show(shown) {
    view = shown;
    dealer = undefined;
    form.hide();
    board.show(view);
    board.showLog(view.text);
    board.undo.disabled = !undoing().length || (Boolean(view.next) && !tappedHere);
    find(panel, ".ck-hint").hidden = view.turns.length < 2;
    button(panel, "more").hidden = Boolean(view.next);
    button(panel, "next").hidden = score.hidden = !view.next;
    if (view.next && editor.game()) showScore(editor.game());
  }

  /** Has Python change the text. `undo` is the list to keep, if this is not a step to add to it. */
  async function change(call, given, undo = undefined) {
    const before = editor.text();
    const changed = await python.call(call, { text: before, ...given });
    if (editor.text() !== before) return;
    editor.tapped(changed.text, undo ?? [...undoing(), difference(before, changed.text)]);
    show((editor.bookmark.shown = changed));
  }

  function takeBack() {
    const [same, rest] = undoing().at(-1);
    return change("tap", { text: editor.text().slice(0, same) + rest }, undoing().slice(0, -1));
  }

  const changeAlone = (call, given) => board.alone(() => change(call, given));
  const board = new Board(
    panel,
    (move) => change("tap", { move }),
    (card, seat) => askAboutCard({ text: editor.text(), card, seat }, view, changeAlone),
  );

  const form = new NewGameForm(panel, async (setup, { first, suit, rank }) => {
    const trump = { rank: rank ? Number(rank) : null, suit: Number(suit) };
    const date = eveningAt(Date.now());
    const seats = { first: Number(first), dealer: dealer < setup.players.length ? dealer : null };
    const text = await python.call("begin", { setup, date, ...seats, ...trump });
    editor.begin(text);
    form.fill({ suit: [], rank: [] });
    await change("tap", {}, []);
  });

  async function open() {
    const text = editor.text();
    if (!text.trim() || editor.game()?.play) return form.show();
    if (editor.bookmark.shown) show(editor.bookmark.shown);
    else form.hide({ waiting: true });
    try {
      const fresh = await python.call("tap", { text });
      if (editor.text() !== text || editor.bookmark.shown) return;
      show((editor.bookmark.shown = fresh));
    } catch (error) {
      if (editor.text() === text) form.show({ note: explain(error) });
    }
  }

  wire(panel, {
    undo: () => board.alone(takeBack),
    more: () => askWhatHappened(view, changeAlone),
    new() {
      dealer = undefined;
      form.show({ back: true });
    },
    next() {
      dealer = view.next.dealer;
      form.fill(view.next.fields);
      form.show({ back: true, lead: view.next.said });
    },
    study: () => study({ last: true }),
    download: () => downloadGame(editor.game() ?? { text: editor.text() }),
  });
  editor.onChange((by) => {
    tappedHere = by === "tap";
    if (by === "elsewhere" && !panel.hidden) open();
  });
  return open;
}
