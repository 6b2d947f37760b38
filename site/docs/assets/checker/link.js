// A record in a link's fragment, which a browser sends to no server: `#record=` and the text
// percent-encoded, or `#packed=` and the text deflated, in base64url.
import { Complaint, MOST_BYTES, words } from "./page.js";

export const base64 = (bytes) => btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(""));

export async function linkTo(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packed = base64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#packed=${packed}`, location).href;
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

/** The record that the address carries, or null. It is taken out, lest a reload undo edits. */
export async function takeLinked() {
  const [, kind, data] = location.hash.match(/^#(record|packed)=(.*)/) ?? [];
  if (!kind) return null;
  history.replaceState(null, "", location.pathname + location.search);
  let text;
  try {
    text = kind === "record" ? decodeURIComponent(data) : await unpack(data);
  } catch {
    throw new Complaint(words["bad-link"]);
  }
  if (text.length > MOST_BYTES) throw new Complaint(words["too-big"]);
  return text;
}
