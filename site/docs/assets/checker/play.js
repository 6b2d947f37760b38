// The Play tab. Python is asked for one move at a time, so a bot thinks while the last is looked at.
import { downloadGame, isOver } from "./about.js";
import { Board } from "./board.js";
import { Bookmark } from "./bookmark.js";
import { eveningAt } from "./evenings.js";
import { downloadLesson } from "./files.js";
import { NewGameForm } from "./form.js";
import { button, Complaint, explain, find, part, settings, wire, words } from "./page.js";
import { python } from "./python.js";
import { hideReview, showReview } from "./review_cards.js";

const PAUSE = 800;
const PAUSE_WHEN_OUT = 250;

export function playTab(study) {
  const panel = part("play");
  const bookmark = new Bookmark("play", () => {
    era++;
    if (!panel.hidden) open();
  });
  let view;
  // The deal that the form's settings last made.
  let dealt;
  let hurried = false;
  let wake = () => {};
  // Counts the changes of game or position, so that bots moving in an earlier one know to stop.
  let era = 0;

  function look(frame) {
    board.show({ ...frame, turns: [] });
    const pause = hurried ? 0 : frame.hand.length ? PAUSE : PAUSE_WHEN_OUT;
    return new Promise((resolve) => setTimeout((wake = () => resolve(frame)), pause));
  }

  function show(shown) {
    view = shown;
    form.hide();
    board.show(view);
    board.showLog(view.log);
    button(panel, "undo").disabled = view.undo === null;
    button(panel, "hint").disabled = !view.turns.length;
    for (const name of ["undo", "hint", "stop"]) button(panel, name).hidden = view.over;
    for (const name of ["again", "study", "download", "lesson"]) {
      button(panel, name).hidden = !view.over;
    }
    const stopped = view.over && !view.position.outcome;
    button(panel, "resume").hidden = !stopped;
    if (stopped) find(panel, ".ck-question").textContent = words["game-stopped"];
    if (view.over) showReview(bookmark.game, retry);
    else hideReview();
  }

  /**
   * Makes the user's move, if one is given, and then the bots' until he is asked again.
   * With `anew` this begins another game in the list, which has those fields.
   */
  async function advance(play, { move = undefined, anew = undefined } = {}) {
    const mine = ++era;
    let looking;
    let step;
    hurried = false;
    do {
      step = await python.call("play", step ? { play: step.play } : { play, move });
      await looking;
      if (mine !== era) return;
      if (anew) bookmark.open(undefined);
      const { text, ...shown } = step;
      if (JSON.stringify(step.play) !== JSON.stringify(bookmark.game?.play)) {
        bookmark.save({ ...anew, text, play: step.play });
      }
      anew = undefined;
      bookmark.shown = shown;
      if (step.closing) await look(step.closing);
      if (mine !== era) return;
      show(shown);
      looking = step.waiting && look(step);
    } while (step.waiting);
  }

  const upTo = (count) => {
    const { play } = bookmark.game;
    return { ...play, moves: play.moves.slice(0, count), stopped: false };
  };

  async function retry(count) {
    await advance(upTo(count), { anew: { retry: true } });
    scrollTo(0, 0);
  }

  const board = new Board(panel, (move) => advance(bookmark.game.play, { move }));
  find(panel, ".ck-felt").onclick = () => {
    hurried = true;
    wake();
  };

  const form = new NewGameForm(panel, async (setup, { count, bot, seed }) => {
    const [user] = setup.players;
    const plain = (name) => name.trim().toLowerCase();
    const others = settings.names.filter((name) => plain(name) !== plain(user));
    const players = [user, ...others].slice(0, count);
    seed ??= crypto.getRandomValues(new Uint32Array(1))[0];
    const date = eveningAt(Date.now());
    const play = await python.call("deal", { setup: { ...setup, players }, bot, seed, date });
    dealt = play.deal;
    await advance(play, { anew: {} });
  });

  wire(panel, {
    undo: () => board.alone(() => advance(upTo(view.undo))),
    stop: () => advance({ ...bookmark.game.play, stopped: true }),
    resume: () => advance({ ...bookmark.game.play, stopped: false }),
    async hint() {
      const asked = view;
      const advice = await python.call("hint", { play: bookmark.game.play });
      if (view === asked && !board.root.ariaBusy) board.suggest(advice);
    },
    again: () => (bookmark.game.play.deal === dealt ? form.submit() : form.show({ back: true })),
    new() {
      era++;
      form.show({ back: true });
    },
    study: () => study({ game: bookmark.game }),
    download: () => downloadGame(bookmark.game),
    lesson: () => downloadLesson(bookmark.game.text, 1),
  });
  button(panel, "back").onclick = () => open();

  async function dealLinked({ seed, ...fields }) {
    era++;
    form.show();
    if (!form.fill(fields) || !/^\d{0,15}$/.test(seed)) throw new Complaint(words["bad-deal"]);
    await form.submit(seed ? { seed: Number(seed) } : {});
  }

  /** Opens the game that is given, or the one that a link deals, or else the last. */
  async function open({ game = undefined, deal = undefined } = {}) {
    if (deal) return dealLinked(deal);
    era++;
    if (game) bookmark.open(game);
    if (!bookmark.game) return form.show();
    if (bookmark.shown) show(bookmark.shown);
    else form.hide({ waiting: true });
    if (bookmark.shown && !view.waiting) return;
    try {
      if (bookmark.game.play.deal || (await resume())) await advance(bookmark.game.play);
    } catch (error) {
      form.show({ note: explain(error) });
      // Check shows every hand, so only a game that is over or cannot be played on is sent there.
      const unplayable = error instanceof Complaint && python.ready;
      if (game && (unplayable || isOver(game))) study({ game });
    }
  }

  /** Finds the deal and the moves in the open game's text. False if another is open by then. */
  async function resume() {
    const [mine, { text, play }] = [era, bookmark.game];
    const resumed = await python.call("resume", { ...play, text });
    if (mine === era) bookmark.save({ play: resumed });
    return mine === era;
  }
  return open;
}
