// An export is a game as it travels in a file or a link: its record, under one more tag that holds
// what the record does not say. To anything but this page that tag is free text.
//
//   Notebook: id=1x2kq0f5b8zt time=2025-03-08T19:40:12.000Z computer=strong seed=7 retry
import { identityOf } from "./library.js";

const TAG = /^Notebook:[ \t]*(id=[\w.-]+(?:[ \t].*)?)(?:\n|$)/m;

export const joined = (texts) => texts.map((text) => `${text.trim()}\n`).join("\n---\n\n");

/** The records of a text. One that is alone stays as it is. */
export function parted(text) {
  const pieces = text.split(/^[ \t]*-{3,}[ \t]*$/m).filter((piece) => piece.trim());
  return pieces.length === 1 ? [text] : pieces.map((piece) => `${piece.trim()}\n`);
}

/** A game's records, each with its identity. A typed text may hold several. */
export const recordsOf = (game) =>
  parted(game.text).map((text, at) => ({
    text,
    identity: identityOf(game) + (at ? `.${at}` : ""),
    computer: Boolean(game.play),
  }));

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
