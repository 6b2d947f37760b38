// The checker's findings, each of which leads to its line.
import * as editor from "./editor.js";
import { markLines } from "./margin.js";
import { element, part, words } from "./page.js";

function item(found) {
  const { line, column, marked, severity, code, message, rule, help, contradicts } = found;
  const heading = element(
    "button",
    { className: "ck-finding", onclick: () => editor.select(line, column, marked) },
    element("small", {}, `${words.line} ${line} · ${words[severity]} · ${code}`),
    element("b", {}, message),
  );
  const earlier = (at) =>
    element(
      "button",
      { className: "ck-link", onclick: () => editor.select(at) },
      `${words.contradicts} ${at}`,
    );
  return element(
    "div",
    { className: `ck-diagnostic ck-${severity}`, dataset: { line, column, severity, code } },
    heading,
    ...[rule, help].filter(Boolean).map((text) => element("p", {}, text)),
    ...contradicts.map(earlier),
  );
}

export function showDiagnostics({ valid = undefined, summary = "", diagnostics = [] }) {
  part("summary").textContent = summary;
  part("summary").dataset.valid = valid;
  part("diagnostics").replaceChildren(...diagnostics.map(item));
  markLines(diagnostics);
}
