// Links each term of the glossary where a page first uses it, in its text or in a viewer's words,
// and shows the meaning in place, so that the reader loses neither the page nor the step.
/* global course */
"use strict";
{
  const NO_LINKS = "a, button, code, h1, h2, h3, label, select, summary, script, svg, .durak";
  const article = document.querySelector("article");
  const wholeWords = (pattern) => new RegExp(`(^|\\P{L})(${pattern})(?!\\p{L})`, "giu");

  // Where a text first has the term in the glossary's sense.
  const firstUse = (text, { pattern, otherSenses }) => {
    const blank = (phrase) => "_".repeat(phrase.length);
    const rest = otherSenses ? text.replace(wholeWords(otherSenses), blank) : text;
    const found = wholeWords(pattern).exec(rest);
    return found && { start: found.index + found[1].length, length: found[2].length };
  };

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  const textsIn = (element, skipped) =>
    [...element.childNodes].flatMap((node) => {
      if (node instanceof Text) return [node];
      return node instanceof Element && !node.matches(skipped) ? textsIn(node, skipped) : [];
    });

  const explain = (event, { word, meaning, url }) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const dialog = make(
      "dialog",
      { className: "meaning md-typeset", ariaLabel: word },
      make("p", {}, make("strong", {}, word), ` — ${meaning}.`),
      make("a", { href: url }, course.words.glossary),
      make("button", { autofocus: true }, course.words.close),
    );
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  };

  // For each term that is linked, its place: the page's text, or one step of one viewer.
  const places = new Map();

  const link = (element, place, term) => {
    if ((places.get(term) ?? place) !== place) return;
    if (article.querySelector(`a.term[href="${term.url}"]`)) return;
    for (const text of textsIn(element, NO_LINKS)) {
      const use = firstUse(text.data, term);
      if (!use) continue;
      const word = text.splitText(use.start);
      word.splitText(use.length);
      const anchor = make("a", { className: "term", href: term.url }, word.data);
      anchor.addEventListener("click", (event) => explain(event, term));
      word.replaceWith(anchor);
      places.set(term, place);
      return;
    }
  };

  // A caption is part of a picture, which may hold no link. It is not dotted, but answers a tap.
  const markCaption = (caption) => {
    const term = course.terms.find((each) => firstUse(caption.textContent, each));
    if (!term) return;
    caption.classList.add("explained");
    caption.onclick = (event) => explain(event, term);
  };

  const markViewer = (viewer) => {
    for (const story of viewer.querySelectorAll(".dk-story")) {
      for (const term of course.terms) link(story, `${viewer.id} ${viewer.dataset.step}`, term);
    }
    viewer.querySelectorAll(".dk-caption").forEach(markCaption);
  };

  // Search leads to a term of the glossary by this address.
  const sought = new URLSearchParams(location.search).get("term");
  if (sought && !location.hash) location.replace(`#${sought}`);

  // The viewers have drawn their first step by then.
  addEventListener("DOMContentLoaded", () => {
    for (const block of article.children) {
      if (!block.matches(NO_LINKS)) for (const term of course.terms) link(block, "text", term);
      for (const viewer of block.matches(".durak") ? [block] : block.querySelectorAll(".durak")) {
        const mark = () => markViewer(viewer);
        mark();
        new MutationObserver(mark).observe(viewer, { childList: true, subtree: true });
      }
    }
  });
}
