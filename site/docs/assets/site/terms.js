// Links each term of the glossary where a section or a viewer's words first use it, and shows the
// meaning in place, so that the reader loses neither the page nor the step.
/* global course */
"use strict";
{
  const NO_LINKS = "a, button, code, h1, h2, h3, label, select, summary, script, svg";
  const article = document.querySelector("article");
  const terms = course.terms.map((term) => ({
    ...term,
    found: new RegExp(`(^|\\P{L})(${term.pattern})(?!\\p{L})`, "iu"),
  }));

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

  const link = (texts, term) => {
    const text = texts.find(({ data }) => term.found.test(data));
    if (!text) return;
    const { index, 1: before, 2: spelling } = term.found.exec(text.data);
    const word = text.splitText(index + before.length);
    texts.splice(texts.indexOf(text) + 1, 0, word.splitText(spelling.length));
    const anchor = make("a", { className: "term", href: term.url }, spelling);
    anchor.addEventListener("click", (event) => explain(event, term));
    word.replaceWith(anchor);
  };

  const sections = [[]];
  for (const block of article.children) {
    if (block.matches("h2")) sections.push([]);
    if (!block.matches(`${NO_LINKS}, .durak`)) sections.at(-1).push(...textsIn(block, NO_LINKS));
  }
  for (const texts of sections) for (const term of terms) link(texts, term);

  const linkStory = (story) => {
    const texts = textsIn(story, NO_LINKS);
    for (const term of terms) {
      if (!story.querySelector(`.term[href="${term.url}"]`)) link(texts, term);
    }
  };

  // A caption is part of a picture, which may hold no link.
  const markCaption = (caption) => {
    const term = terms.find(({ found }) => found.test(caption.textContent));
    if (!term) return;
    caption.classList.add("term");
    caption.onclick = (event) => explain(event, term);
  };

  for (const viewer of article.querySelectorAll(".durak")) {
    const mark = () => {
      viewer.querySelectorAll(".dk-story").forEach(linkStory);
      viewer.querySelectorAll(".dk-caption").forEach(markCaption);
    };
    new MutationObserver(mark).observe(viewer, { childList: true, subtree: true });
  }
}
