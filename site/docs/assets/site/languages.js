// The language switch keeps the reader's place. Headings have other ids in the other language, so
// a section goes across by its number; any other fragment, such as a viewer's step, goes as it is.
"use strict";
{
  const headings = [...document.querySelectorAll("article :is(h2, h3)[id]")];

  const onScreen = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  };

  const place = () => {
    const viewer = [...document.querySelectorAll(".durak")].find(({ id }) =>
      location.hash.startsWith(`#${id}-`),
    );
    const target = headings.find((heading) => heading.matches(":target"));
    if (viewer ? onScreen(viewer) : location.hash && !target) return location.hash;
    const passed = headings.filter(
      (heading) => heading.getBoundingClientRect().top < innerHeight / 3,
    );
    const section = target && onScreen(target) ? target : passed.at(-1);
    return section && scrollY > 0 ? `#section-${headings.indexOf(section) + 1}` : "";
  };

  for (const link of document.querySelectorAll(".md-select a[hreflang]")) {
    link.addEventListener("click", () => (link.hash = place()));
  }

  const arrived = headings[/^#section-(\d+)$/.exec(location.hash)?.[1] - 1];
  if (arrived) location.replace(`#${arrived.id}`);
}
