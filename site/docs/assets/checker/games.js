// The tab of My games: the list by evenings, the deleted games, and all of it as one file.
import { about, downloadGame, onDescribed } from "./about.js";
import { sortIn } from "./arrivals.js";
import { eveningAt, eveningOf, nameOf, scoreOf, scoreTable } from "./evenings.js";
import { exported, joined } from "./exports.js";
import { download } from "./files.js";
import * as library from "./library.js";
import { action, button, element, find, part, say, settings, sheet, wire, words } from "./page.js";

function exportAll() {
  download(`durak-${eveningAt(Date.now())}.durak`, joined(library.all().map(exported)));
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
    // A game that was written down on a later day has no known time.
    eveningAt(game.created) === eveningOf(game) && time,
    settings.games[name],
    game.play && words.bots,
    title && players.join(", "),
  ];
  return details.filter(Boolean).join(" · ");
}

async function showScore(evening) {
  const score = await scoreOf(evening);
  const shown = ["table", "computer"].flatMap((kind) => scoreTable(score, kind));
  sheet(nameOf(evening), ...(shown.length ? shown : [element("p", {}, words["no-score"])]));
}

function deletedRow(game, text) {
  const restore = () => {
    library.restore(game);
    sortIn();
  };
  return element(
    "li",
    { className: "ck-deleted", dataset: { id: game.id } },
    element("span", {}, text),
    action(words.undelete, restore, { dataset: { do: "undelete" } }),
  );
}

function grouped(games, keyOf) {
  const groups = new Map();
  for (const game of games) groups.set(keyOf(game), [...(groups.get(keyOf(game)) ?? []), game]);
  return groups;
}

/** `reopen` is given the game that the user picks. */
export function gamesTab(reopen) {
  const panel = part("games");
  // A game that the user has just deleted keeps its row, so that a slip is easy to undo.
  const justDeleted = new Set();
  let versions = new Map();
  let drawing = false;

  function row(game) {
    const title = titleOf(game);
    if (game.deleted) return deletedRow(game, say("deleted", { title }));
    const icon = (name, work) =>
      action("", work, {
        className: "ck-icon",
        ariaLabel: `${words[name]}: ${title}`,
        title: words[name],
        dataset: { do: name },
      });
    const diverged = !game.arrival && versions.get(library.identityOf(game)).length > 1;
    const { friend, retry, telling } = game;
    const marks = { friend, retry, draft: telling, position: about(game)?.position, diverged };
    const opener = action("", () => reopen(game), { className: "ck-entry" });
    opener.append(
      element("b", {}, title),
      element("span", { dataset: { state: about(game)?.state ?? "" } }, resultOf(game)),
      element("small", {}, detailsOf(game)),
      ...Object.keys(marks)
        .filter((mark) => marks[mark])
        .map((mark) => element("small", { className: "ck-mark" }, words[`mark-${mark}`])),
    );
    const remove = () => {
      justDeleted.add(game.id);
      library.remove(library.get(game.id) ?? game);
    };
    const icons = [icon("download", () => downloadGame(game)), icon("delete", remove)];
    return element("li", { dataset: { id: game.id } }, opener, ...icons);
  }

  function section([evening, games]) {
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
    const [present, deleted] = [library.all(), library.deleted()];
    const listed = [...present, ...deleted.filter((game) => justDeleted.has(game.id))];
    listed.sort((one, other) => other.created - one.created);
    const evenings = [...grouped(listed, eveningOf)].sort(([a], [b]) => b.localeCompare(a));
    const inTheBin = (game) => deletedRow(game, `${titleOf(game)} · ${nameOf(eveningOf(game))}`);
    const focused = document.activeElement.closest("li")?.dataset.id;
    versions = grouped(present, library.identityOf);
    part("list").replaceChildren(...evenings.map(section));
    find(part("bin"), "ul").replaceChildren(...deleted.reverse().map(inTheBin));
    find(panel, `[data-id="${focused}"] button`)?.focus();
    part("bin").hidden = !deleted.length;
    part("empty").hidden = evenings.length > 0;
    button(panel, "export").hidden = !present.length;
  }

  function drawSoon() {
    if (panel.hidden || drawing) return;
    drawing = true;
    setTimeout(draw, 50);
  }

  library.onChange(drawSoon);
  onDescribed(drawSoon);
  wire(panel, {
    export: exportAll,
    import: () => part("archive").click(),
    erase: () => library.deleted().forEach((game) => library.erase(game.id)),
  });
  wire(part("unsaved"), { export: exportAll });
  return draw;
}
