// Chapters done and puzzles solved. They stay in this browser, and are shared by the languages.
/* global course */
"use strict";
{
  const { page, chapters, puzzles, words } = course;
  const PREFIX = "durak-course.";
  const say = (text, fields) => text.replace(/{(\w+)}/g, (_, name) => fields[name]);
  const here = (list) => list.some(({ key }) => key === page);

  // A browser may refuse its storage. The course then reads as on a first visit.
  const recall = (key) => {
    try {
      return localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  };
  const keep = (key, value) => {
    try {
      localStorage.setItem(PREFIX + key, value);
    } catch {
      // As above.
    }
  };
  const isDone = ({ key }) => recall(key) === "done";

  const markLinks = (pages, label) => {
    const links = document.querySelectorAll(".md-nav__link[href], article td a");
    for (const each of pages) {
      const address = new URL(each.url, location).href;
      for (const link of [...links].filter(({ href }) => href === address)) {
        link.toggleAttribute("data-done", isDone(each));
        link.title = isDone(each) ? label : "";
      }
    }
  };

  // The first thing not done, from where the reader last worked: in the course, or at the puzzles.
  const nextToDo = () => {
    const isLast = ({ key }) => key === recall("last");
    const onlyPuzzles = puzzles.some(isDone) && !chapters.some((c) => isDone(c) || isLast(c));
    const [own, others] =
      puzzles.some(isLast) || onlyPuzzles ? [puzzles, chapters] : [chapters, puzzles];
    const from = Math.max(own.findIndex(isLast), 0);
    return [...own.slice(from), ...own, ...others].find((each) => !isDone(each));
  };

  const offerToGoOn = () => {
    if (!recall("last") && ![...chapters, ...puzzles].some(isDone)) return;
    const next = nextToDo();
    const button = document.querySelector(".md-button--primary");
    if (next) Object.assign(button, { href: next.url, textContent: say(words.goOn, next) });
    const share = (all) => say(words.share, { some: all.filter(isDone).length, all: all.length });
    document.getElementById("progress").textContent = say(words.progress, {
      chapters: share(chapters),
      puzzles: share(puzzles),
    });
  };

  const box = Object.assign(document.createElement("input"), { type: "checkbox" });

  const show = () => {
    markLinks(chapters, words.done);
    markLinks(puzzles, words.solved);
    box.checked = isDone({ key: page });
    if (page === "index") offerToGoOn();
  };

  const finish = (done) => {
    keep(page, done ? "done" : "");
    keep("last", page);
    show();
  };

  // A chapter's last section holds its questions. Answering them all ticks the box.
  const watchQuestions = () => {
    const article = document.querySelector("article");
    const label = Object.assign(document.createElement("label"), { className: "finished" });
    label.append(box, words.finished);
    article.append(label);
    box.addEventListener("change", () => finish(box.checked));

    const open = new Set(article.querySelectorAll("h2:last-of-type ~ :is(.durak, .question)"));
    for (const question of open) {
      question.addEventListener(question.matches(".durak") ? "durak:solved" : "toggle", () => {
        keep("last", page);
        if (open.delete(question) && open.size === 0) finish(true);
      });
    }
  };

  // To open a chapter is not yet to work on it. To turn to it from the one before is.
  const watchTurningOn = () => {
    const following = chapters[chapters.findIndex(({ key }) => key === page) + 1];
    document.querySelector(".md-footer__link--next").addEventListener("click", () => {
      if (following) keep("last", following.key);
    });
  };

  if (here(chapters)) {
    watchQuestions();
    watchTurningOn();
  }
  if (here(puzzles))
    addEventListener("durak:solved", ({ detail }) => detail.unaided && finish(true));
  show();
  // Back may bring the page out of the browser's cache, as it was.
  addEventListener("pageshow", show);
}
