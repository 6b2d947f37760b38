// The Record tab: each tap adds a line to the text, which is the same text as under Check.
import { downloadGame } from "./about.js";
import { Board } from "./board.js";
import * as editor from "./editor.js";
import { eveningAt, eveningOf, scoreOf, scoreTable } from "./evenings.js";
import { NewGameForm } from "./form.js";
import { askAboutCard, askWhatHappened } from "./mishaps.js";
import { button, explain, find, guarded, part, say, wire, words } from "./page.js";
import { askForCards } from "./placing.js";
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
  // What the form begins: a "record" from the deal, or a "position".
  let way = "record";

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
    button(panel, "undo").disabled = !undoing().length || (Boolean(view.next) && !tappedHere);
    find(panel, ".ck-others").hidden = view.turns.length < 2;
    button(panel, "more").hidden = button(panel, "hint").hidden = Boolean(view.next);
    button(panel, "hint").disabled = !view.turns.length;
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
    await (way === "position" ? setUp(text, Number(first)) : begin(text));
  });

  async function begin(text) {
    editor.begin(text);
    form.fill({ suit: [], rank: [] });
    await change("tap", {}, []);
  }

  /** Asks where the cards lie. If the hand of whoever leads is given, he is advised at once. */
  async function setUp(tags, first) {
    const dealt = await python.call("tap", { text: tags });
    const hands = dealt.position.names.map((name) => ({ name, cards: [], unseen: 0 }));
    const talon = { name: words.talon, unseen: 0 };
    const pile = { name: words.pile, cards: [] };
    const [title, note, submit] = ["title", "note", "go"].map((key) => words[`position-${key}`]);
    const places = [...hands, ...(dealt.position.pile ? [pile] : []), talon];
    askForCards(dealt, { title, note, submit, free: dealt.rows.flat() }, places, async () => {
      const given = { text: tags, hands, talon: talon.unseen, pile: pile.cards };
      await begin((await python.call("position", given)).text);
      if (!hands[first].unseen) button(panel, "hint").click();
    });
  }

  /** Advises whoever is to move, once the rest of his hand has been tapped in. */
  async function hint() {
    const asked = view;
    const { unknown, ...advice } = await python.call("advice", { text: editor.text() });
    if (view !== asked) return;
    if (!unknown) return board.suggest(advice);
    const { seat, name, left, free } = unknown;
    const [title, note] = [say("hand-title", { name }), say("hand-note", { count: left })];
    const texts = { title, note, submit: words["hand-go"], free };
    askForCards(view, texts, [{ name, cards: [] }], async ([{ cards }]) => {
      await change("hand", { seat, cards });
      button(panel, "hint").click();
    });
  }

  function showForm(chosen, how = {}) {
    panel.dataset.way = way = chosen;
    find(form.form, ".ck-main").textContent = words[`start-${way}`];
    form.show(how);
  }

  /** Shows the open game, unless a `way` is given to begin another. */
  async function open({ way: chosen = undefined } = {}) {
    const text = editor.text();
    if (!text.trim() || editor.game()?.play) return showForm(chosen ?? way);
    if (chosen) return showForm(chosen, { back: true });
    if (editor.bookmark.shown) show(editor.bookmark.shown);
    else form.hide({ waiting: true });
    try {
      const fresh = await python.call("tap", { text });
      if (editor.text() !== text || editor.bookmark.shown) return;
      show((editor.bookmark.shown = fresh));
    } catch (error) {
      if (editor.text() === text) showForm(way, { note: explain(error) });
    }
  }

  wire(panel, {
    undo: () => board.alone(takeBack),
    hint,
    more: () => askWhatHappened(view, changeAlone),
    new() {
      dealer = undefined;
      showForm(way, { back: true });
    },
    next() {
      dealer = view.next.dealer;
      form.fill(view.next.fields);
      showForm("record", { back: true, lead: view.next.said });
    },
    study: () => study({ last: true }),
    download: () => downloadGame(editor.game() ?? { text: editor.text() }),
  });
  button(panel, "back").onclick = () => open();
  editor.onChange((by) => {
    tappedHere = by === "tap";
    if (by === "elsewhere" && !panel.hidden) open();
  });
  return open;
}
