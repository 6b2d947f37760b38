// The tab of My games: the list by evenings, and all of it as one file.
import { about, downloadGame, onDescribed } from "./about.js";
import { eveningOf, nameOf, scoreOf, timeOf } from "./evenings.js";
import { download, joined, onFile, parted } from "./files.js";
import * as library from "./library.js";
import { action, button, element, part, say, settings, sheet, toast, wire, words } from "./page.js";
import { python } from "./python.js";

// More than a browser will store.
const MOST_IMPORTED = 16 << 20;

function exportAll() {
  const texts = library.all().map((game) => game.text);
  download(`durak-${eveningOf(Date.now())}.durak`, joined(texts));
}

async function importAll(file) {
  const here = new Set(library.all().flatMap((game) => parted(game.text)));
  const texts = parted(file);
  const lacking = texts.filter((text) => !here.has(text));
  const dates = await python.call("dates", { texts: lacking });
  lacking.forEach((text, at) => {
    library.add(dates[at] ? { text, created: timeOf(dates[at]) + at } : { text });
  });
  toast(say("imported", { added: lacking.length, known: texts.length - lacking.length }));
}

function titleOf(game) {
  const { title, players } = about(game) ?? {};
  return title || players?.join(", ") || game.text.trim().split("\n", 1)[0].slice(0, 80);
}

function resultOf(game) {
  const { state, fools } = about(game) ?? {};
  return state ? say(`state-${state}`, { fools: fools.join(", ") }) : "…";
}

function detailsOf(game) {
  const { title, players, game: name } = about(game) ?? {};
  const time = new Date(game.created).toLocaleTimeString(settings.lang, { timeStyle: "short" });
  const details = [
    time,
    settings.games[name],
    game.play && words.bots,
    title && players.join(", "),
  ];
  return details.filter(Boolean).join(" · ");
}

async function showScore(evening) {
  const tables = await Promise.all([false, true].map((bots) => scoreOf(evening, { bots })));
  const shown = tables.flat();
  sheet(nameOf(evening), ...(shown.length ? shown : [element("p", {}, words["no-score"])]));
}

/** `reopen` is given the game that the user picks. */
export function gamesTab(reopen) {
  const panel = part("games");
  /** @type {Map<string, Game>} */
  const deleted = new Map();
  // What was cached about a game goes with it.
  const lastTitles = new Map();
  let drawing = false;

  function row(game) {
    const title = titleOf(game);
    if (!library.get(game.id)) {
      const undo = action(words.undelete, () => library.put(game), { dataset: { do: "undelete" } });
      const gone = element("span", {}, say("deleted", { title: lastTitles.get(game.id) }));
      return element("li", { className: "ck-deleted", dataset: { id: game.id } }, gone, undo);
    }
    const icon = (name, work) =>
      action("", work, {
        className: "ck-icon",
        ariaLabel: `${words[name]}: ${title}`,
        title: words[name],
        dataset: { do: name },
      });
    const opener = action("", () => reopen(game), { className: "ck-entry" });
    opener.append(
      element("b", {}, title),
      element("span", { dataset: { state: about(game)?.state ?? "" } }, resultOf(game)),
      element("small", {}, detailsOf(game)),
    );
    const remove = () => {
      deleted.set(game.id, game);
      lastTitles.set(game.id, title);
      library.remove(game.id);
    };
    const icons = [icon("download", () => downloadGame(game)), icon("delete", remove)];
    return element("li", { dataset: { id: game.id } }, opener, ...icons);
  }

  function section(evening, games) {
    const score = action(words["see-score"], () => showScore(evening), {
      className: "ck-link",
      dataset: { do: "score" },
    });
    return element(
      "section",
      {},
      element("header", {}, element("h2", {}, nameOf(evening)), score),
      element("ul", {}, ...games.map(row)),
    );
  }

  function draw() {
    drawing = false;
    const present = library.all();
    const gone = [...deleted.values()].filter((game) => !library.get(game.id));
    const evenings = new Map();
    for (const game of [...present, ...gone].sort((one, other) => other.created - one.created)) {
      const evening = eveningOf(game.created);
      evenings.set(evening, [...(evenings.get(evening) ?? []), game]);
    }
    const focused = document.activeElement.closest("li")?.dataset.id;
    part("list").replaceChildren(...[...evenings].map(([name, games]) => section(name, games)));
    /** @type {HTMLElement} */ (panel.querySelector(`[data-id="${focused}"] button`))?.focus();
    part("empty").hidden = evenings.size > 0;
    button(panel, "export").hidden = !present.length;
  }

  function drawSoon() {
    if (panel.hidden || drawing) return;
    drawing = true;
    setTimeout(draw, 50);
  }

  library.onChange(drawSoon);
  onDescribed(drawSoon);
  onFile(part("archive"), importAll, MOST_IMPORTED);
  wire(panel, { export: exportAll, import: () => part("archive").click() });
  wire(part("unsaved"), { export: exportAll });
  return draw;
}
