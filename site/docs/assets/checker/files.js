// Files that the user downloads or opens.
import { base64 } from "./link.js";
import { Complaint, element, guarded, toast, words } from "./page.js";
import { python } from "./python.js";

// More than a browser will store.
const MOST_FILE = 16 << 20;

export function download(name, text) {
  // With a text type, phones add ".txt" to the name.
  const type = name.endsWith(".html") ? "text/html" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadLesson(text, number) {
  const { name, page } = await python.call("lesson", { text, number });
  download(name, page);
}

/** Hands the text of each file chosen in this field to `take`, however it was saved. */
export function onFile(field, take) {
  field.onchange = guarded(async () => {
    const [file] = field.files;
    field.value = "";
    if (!file) return;
    if (file.size > MOST_FILE) throw new Complaint(words["too-big"]);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { text, note } = await python.call("decode", { base64: base64(bytes) });
    if (note) toast(note);
    await take(text);
  });
}
