// An export is a game as it travels in a file or a link: its record, under one more tag that holds
// what the record does not say. To anything but this page that tag is free text.
//
//   Notebook: id=1x2kq0f5b8zt time=2025-03-08T19:40:12.000Z computer=strong seed=7 retry
import { identityOf } from "./library.js";

const TAG = /^Notebook:[ \t]*(id=[\w.-]+(?:[ \t].*)?)(?:\n|$)/m;
const SEPARATOR = /^[ \t]*-{3,}[ \t]*$/m;

export const joined = (texts) => texts.map((text) => `${text.trim()}\n`).join("\n---\n\n");

/** The records of a text. One that is alone stays as it is. */
export function parted(text) {
  const pieces = text.split(SEPARATOR).filter((piece) => piece.trim());
  return pieces.length === 1 ? [text] : pieces.map((piece) => `${piece.trim()}\n`);
}

/** One of several records is known by its words, as its place changes when another is deleted. */
function identityAmongSeveral(game, text) {
  const letters = [...text.split(SEPARATOR).join("").trim()];
  const hash = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) >>> 0, 0);
  return `${identityOf(game).split(".")[0]}.${hash.toString(36)}`;
}

/** A game's records, each with its identity. A typed text may hold several. */
export function recordsOf(game) {
  const texts = parted(game.text);
  return texts.map((text, at) => {
    const twins = texts.slice(0, at).filter((earlier) => earlier === text).length;
    const identity = texts.length > 1 ? identityAmongSeveral(game, text) : identityOf(game);
    return { text, identity: identity + (twins ? `-${twins}` : ""), computer: Boolean(game.play) };
  });
}

/** A game's identity once it has this text: the one record that is left of several keeps its own. */
export function identityWith(game, text) {
  const leftAlone = parted(game.text).length > 1 && parted(text).length === 1;
  return leftAlone ? identityAmongSeveral(game, text) : game.identity;
}

/** @param {Partial<Game>} game One without an `id` is a text that is not in the library. */
export function exported(game) {
  if (!game.id) return game.text;
  const { created, play, friend, retry } = game;
  const fields = [
    `time=${new Date(created).toISOString()}`,
    play && `computer=${play.bot} seed=${play.seed}`,
    play?.stopped && "stopped",
    friend && "friend",
    retry && "retry",
  ];
  const tagged = ({ identity, text }) =>
    `Notebook: id=${identity} ${fields.filter(Boolean).join(" ")}\n${text.replace(TAG, "")}`;
  const texts = recordsOf(game).map(tagged);
  return texts.length === 1 ? texts[0] : joined(texts);
}

export const isExport = (text) => TAG.test(text);

/** @returns {Partial<Game>} What one record of a file or a link says of its game. */
export function imported(text) {
  const tag = text.match(TAG);
  if (!tag) return { text };
  const fields = new URLSearchParams(tag[1].trim().replace(/\s+/g, "&"));
  const [created, bot] = [Date.parse(fields.get("time")), fields.get("computer")];
  const play = {
    bot: bot === "strong" ? bot : "sensible",
    seed: Math.trunc(Number(fields.get("seed"))) || 0,
    stopped: fields.has("stopped"),
  };
  return {
    text: text.replace(TAG, ""),
    identity: fields.get("id"),
    ...(created && { created }),
    ...(bot && { play }),
    friend: fields.has("friend"),
    retry: fields.has("retry"),
  };
}

/** A game against the computer whose text has changed. Its moves are found again when needed. */
export const replayable = (play) =>
  play && { bot: play.bot, seed: play.seed, stopped: play.stopped };
