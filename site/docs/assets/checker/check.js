// The Check tab: the text is checked and shown as it changes, and the buttons work on it.
import { analyse } from "./analysis.js";
import { showDiagnostics } from "./diagnostics.js";
import * as editor from "./editor.js";
import { base64, linkTo } from "./link.js";
import { Complaint, download, element, explain, guarded, MOST_BYTES } from "./page.js";
import { part, toast, wire, words } from "./page.js";

const PAUSE = 200;

export function checkTab(python) {
  const panel = part("check");
  const chooser = part("number");
  const number = () => chooser.selectedIndex + 1 || 1;
  let stem = "durak";
  let stale = true;
  let running = false;
  let failed = false;
  let writing = false;
  let timer;

  function listRecords(titles) {
    const chosen = Math.min(number(), titles.length) - 1;
    chooser.replaceChildren(...titles.map((t, at) => element("option", {}, `${at + 1}. ${t}`)));
    chooser.selectedIndex = chosen;
    chooser.hidden = titles.length < 2;
  }

  function showViewer(html, step) {
    part("viewer").innerHTML = html ?? "";
    window.Durak.mount(part("viewer"), { links: false, step });
  }

  async function checkOnce(text) {
    if (text.length > MOST_BYTES) throw new Complaint(words["too-big"]);
    const verdict = text.trim() ? await python.call("check", { text }) : { records: [] };
    if (stale) return;
    stem = verdict.stem ?? "durak";
    showDiagnostics(verdict);
    listRecords(verdict.records);
    const html = text.trim() ? await python.call("viewer", { text, number: number() }) : null;
    // Whoever is writing a game, or mending one, wants to see where it has got to.
    if (!stale) showViewer(html, writing || !verdict.valid ? "last" : undefined);
  }

  // One check at a time, always of the newest text, so that work never piles up.
  async function catchUp() {
    if (running) return;
    running = true;
    while (stale && !panel.hidden) {
      stale = failed = false;
      try {
        await checkOnce(editor.text());
      } catch (error) {
        failed = true;
        showDiagnostics({ summary: explain(error) });
        showViewer(null);
      }
    }
    running = false;
    panel.dataset.settled = !stale;
  }

  function refresh(delay = 0) {
    stale = true;
    panel.dataset.settled = false;
    clearTimeout(timer);
    timer = setTimeout(catchUp, delay);
  }

  editor.onChange((by) => {
    writing = by !== "replacing";
    part("address").hidden = true;
    refresh(writing ? PAUSE : 0);
  });
  chooser.onchange = () => refresh();

  part("examples").onchange = guarded(async ({ target }) => {
    const name = target.value;
    target.value = "";
    if (name) editor.replace(await python.call("example", { name }), { stock: true });
  });

  part("file").onchange = guarded(async ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) throw new Complaint(words["too-big"]);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { text, note } = await python.call("decode", { base64: base64(bytes) });
    editor.replace(text);
    if (note) toast(note);
  });

  wire(panel, {
    blank: () => editor.replace(words.blank, { stock: true }),
    open: () => part("file").click(),
    download: () => download(`${stem}.durak`, editor.text()),
    format: async () => editor.replace(await python.call("format", { text: editor.text() })),
    async analyse() {
      // A fault is told at once, without waiting for a second Python to start.
      await python.call("require", { text: editor.text(), number: number() });
      await analyse(number());
    },
    async lesson() {
      const { name, page } = await python.call("lesson", { text: editor.text(), number: number() });
      download(name, page);
    },
    async link() {
      const address = part("address");
      address.value = await linkTo(editor.text());
      address.hidden = false;
      address.select();
      try {
        await navigator.clipboard.writeText(address.value);
        toast(words.copied);
      } catch {
        toast(words["copy-by-hand"]);
      }
    },
  });

  return ({ fromStart }) => {
    if (fromStart) writing = false;
    if (stale || failed || fromStart) refresh();
  };
}
