// Links. All is in the fragment, which a browser sends to no server: `#record=` and a text
// percent-encoded, `#packed=` and a text deflated, in base64url, or `#play=` and a game to deal.
import { Complaint, MOST_BYTES, words } from "./page.js";

export const base64 = (bytes) => btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(""));

function requireStreams() {
  if (!("DecompressionStream" in window)) throw new Complaint(words["too-old"]);
}

export async function linkTo(text) {
  requireStreams();
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packed = base64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#packed=${packed}`, location.href).href;
}

async function unpack(packed) {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
    .getReader();
  let text = "";
  while (text.length <= MOST_BYTES) {
    const { done, value } = await reader.read();
    if (done) break;
    text += value;
  }
  return text;
}

/** The record that a fragment carries, if it does. */
export async function linkedText(fragment) {
  const [, kind, data] = fragment.match(/^(record|packed)=(.*)/) ?? [];
  if (!kind) return undefined;
  if (kind === "packed") requireStreams();
  let text;
  try {
    text = kind === "record" ? decodeURIComponent(data) : await unpack(data);
  } catch {
    throw new Complaint(words["bad-link"]);
  }
  if (text.length > MOST_BYTES) throw new Complaint(words["too-big"]);
  return text.replace(/\r\n?/g, "\n");
}

/** The fields of the form for a game that a fragment deals, if it does. */
export function linkedDeal(fragment) {
  const given = new URLSearchParams(fragment);
  if (!given.get("play")) return undefined;
  return {
    game: [given.get("play")],
    count: [given.get("players") ?? "2"],
    deck: [given.get("deck") ?? "36"],
    rule: given.get("rules")?.split(",") ?? [],
    bot: [given.get("bot") ?? "sensible"],
    seed: given.get("seed") ?? "",
  };
}
