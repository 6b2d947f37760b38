// The panel "Tell a game": a story is pasted or dictated, its heading is completed, and the player
// steps through its draft and puts wrong moves right. The draft is one of My games from the start.
import { receive, toastOutcomes } from "./arrivals.js";
import { Board } from "./board.js";
import { Bookmark } from "./bookmark.js";
import { NewGameForm } from "./form.js";
import * as library from "./library.js";
import { button, Complaint, element, find, guarded, part, say, settings } from "./page.js";
import { paragraph, wire, words } from "./page.js";
import { python } from "./python.js";
import { remember, remembered } from "./storage.js";

const HEADING = ["Game", "Players", "Trump"];

export function tellPanel(study) {
  const panel = part("tell");
  /** @type {HTMLTextAreaElement} */
  const box = part("story");
  const bookmark = new Bookmark("tell", () => panel.hidden || saving || guarded(open)());
  const story = find(panel, ".ck-story");
  const board = new Board(panel, correct);
  /** @type {ToldGame} */
  let telling;
  /** @type {DraftStep[]} */
  let steps = [];
  /** @type {HTMLElement[]} The words of each step in the story. */
  let marks = [];
  let heading;
  let asked = [];
  let at = 0;
  let saving = false;

  /** One of "story", "heading", "steps" and "choice". */
  function enter(stage) {
    if (panel.dataset.stage !== stage) scrollTo(0, 0);
    panel.dataset.stage = stage;
    part("telling").hidden = stage !== "story";
    form.form.hidden = stage !== "heading";
    find(panel, ".ck-game").hidden = ["story", "heading"].includes(stage);
  }

  function ask(tags, lead) {
    asked = tags;
    const unnamed = settings.names.map(() => "");
    // The fields that are not asked for must still pass the form's own checks.
    const player = tags.includes("Players") ? [...heading.player, ...unnamed] : heading.player;
    form.fill({ ...heading, player });
    for (const field of form.form.querySelectorAll("[data-tag]")) {
      field.toggleAttribute("hidden", !tags.includes(field.getAttribute("data-tag")));
    }
    form.show({ back: true, lead });
    enter("heading");
  }

  /** A changed story may be another game, so it comes in as if pasted over the last. */
  async function save(text, told) {
    const former = bookmark.game;
    if (former?.telling?.story === told.story) return bookmark.save({ text, telling: told });
    saving = true;
    const { games, outcomes } = receive(text, { over: former, whole: true });
    bookmark.open(games[0]);
    const outcome = await outcomes;
    saving = false;
    if (bookmark.game?.text === text) bookmark.save({ telling: told });
    else toastOutcomes(outcome);
    // A story that was pasted under Check gives way to its draft, which has every word of it.
    const pasted = former?.id !== bookmark.game?.id && library.get(former?.id);
    if (pasted && pasted.text === told.story) library.remove(pasted);
  }

  /** Drafts a telling, and goes to the step that `first` picks. */
  async function read(told, first, { stored = false } = {}) {
    const draft = await python.call("read-story", { told });
    [telling, heading] = [told, draft.heading];
    if (draft.missing.length) return ask(draft.missing, words["tell-missing"]);
    if (draft.steps.length && !draft.steps.some((step) => step.shown) && !told.tags) {
      // With no move found, there is only the heading to doubt.
      return ask(HEADING, words["tell-no-moves"]);
    }
    if (!stored) await save(draft.text, told);
    if (!draft.steps.length || !bookmark.game?.telling) return finish();
    steps = draft.steps;
    showStory();
    button(panel, "undo").disabled = !told.corrections.length;
    await show(Math.max(0, steps.findIndex(first)));
  }

  /** Marks the words of each step, so that a tap on them goes to it. */
  function showStory() {
    // Python's offsets count code points.
    const letters = [...telling.story];
    const text = (start, end) => letters.slice(start, end).join("");
    const inOrder = [...steps.entries()].sort(([, one], [, other]) => one.span[0] - other.span[0]);
    let done = 0;
    marks = [];
    story.replaceChildren();
    for (const [step, { span, doubts }] of inOrder) {
      const [start, end] = span.map((offset) => Math.max(offset, done));
      const className = doubts.length ? "ck-doubted" : "";
      marks[step] = element("span", { className, onclick: () => go(step) }, text(start, end));
      story.append(text(done, start), marks[step]);
      done = end;
    }
    story.append(text(done));
  }

  function lightStep() {
    marks.forEach((mark, step) => (mark.ariaCurrent = step === at ? "step" : null));
    const { offsetTop, offsetHeight } = marks[at];
    story.scrollTop = offsetTop - Math.max(0, story.clientHeight - offsetHeight) / 2;
  }

  function nextDoubt() {
    const doubted = [...steps.keys()].filter((step) => steps[step].doubts.length);
    return [doubted.find((step) => step > at) ?? doubted[0], doubted.length];
  }

  async function show(step) {
    remember("tell-step", (at = step));
    const { shown, said, doubts } = steps[at];
    const view = await python.call("story-table", { told: telling, count: shown });
    if (at !== step) return;
    enter("steps");
    board.show(view);
    lightStep();
    const counter = element("small", {}, `${at + 1}/${steps.length}`);
    find(panel, ".ck-step").replaceChildren(counter, " ", said);
    const callouts = doubts.map((doubt) => paragraph(doubt, "ck-callout ck-warning"));
    find(panel, ".ck-doubts").replaceChildren(...callouts);
    const [, count] = nextDoubt();
    button(panel, "doubt").textContent = say(count ? "tell-doubts" : "tell-sure", { count });
    button(panel, "doubt").disabled = !count;
    button(panel, "previous").disabled = at === 0;
    button(panel, "forward").disabled = at === steps.length - 1;
  }

  const go = guarded((step) => steps[step] && show(step));

  function correct(move) {
    const { index } = steps[at];
    const corrections = [...telling.corrections, [index, move]];
    return read({ ...telling, corrections }, (step) => step.index === index && step.shown > index);
  }

  function undo() {
    const [index] = telling.corrections.at(-1);
    const corrections = telling.corrections.slice(0, -1);
    return read({ ...telling, corrections }, (step) => step.index >= index);
  }

  function begin(text) {
    bookmark.open(undefined);
    remember("story", (box.value = text));
    enter("story");
  }

  /** The draft becomes an ordinary game, which is shown and reviewed. */
  function finish() {
    if (bookmark.game?.telling) bookmark.save({ telling: undefined });
    const { game } = bookmark;
    begin("");
    if (game) study({ game, review: true });
  }

  const form = new NewGameForm(panel, async (setup, { suit }) => {
    const given = { story: telling.story, asked, setup, suit: Number(suit) };
    const tags = await python.call("story-tags", given);
    await read({ story: telling.story, tags, corrections: [] }, () => true);
  });
  button(form.form, "back").onclick = () => enter("story");

  function readBox() {
    if (!box.value.trim()) throw new Complaint(words["tell-empty"]);
    const kept = bookmark.game?.telling;
    const told = kept?.story === box.value ? kept : { story: box.value, tags: "", corrections: [] };
    return read(told, () => true);
  }

  box.oninput = () => remember("story", box.value);
  button(panel, "previous").onclick = () => go(at - 1);
  button(panel, "forward").onclick = () => go(at + 1);
  wire(panel, {
    read: readBox,
    doubt: () => show(nextDoubt()[0]),
    async wrong() {
      board.show(await python.call("story-choice", { told: telling, index: steps[at].index }));
      enter("choice");
      lightStep();
      button(panel, "cancel").scrollIntoView({ block: "nearest" });
    },
    cancel: () => show(at),
    undo,
    finish,
    heading: () => ask(HEADING, ""),
    edit: () => enter("story"),
    another: () => begin(""),
  });

  /** Opens the draft that is given, or begins with a `story`, or goes on where the player was. */
  async function open({ game = undefined, story: told = undefined } = {}) {
    if (game) bookmark.open(game);
    if (told !== undefined) {
      begin(told);
      bookmark.open(game);
      return readBox();
    }
    const kept = bookmark.game?.telling;
    if (!kept) return begin(remembered("story") ?? "");
    box.value = (!game && remembered("story")) || kept.story;
    enter("story");
    if (box.value !== kept.story) return undefined;
    const step = game ? 0 : remembered("tell-step");
    return read(kept, (_, number) => number === step, { stored: true });
  }
  return open;
}
