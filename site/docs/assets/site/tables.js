// A table too wide for the screen is shown a row at a time, each cell under its column's name.
"use strict";
{
  const article = document.querySelector("article");
  const tables = article.querySelectorAll("table:not([class])");

  for (const table of tables) {
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.column = table.rows[0].cells[cell.cellIndex].textContent;
      cell.toggleAttribute("data-prose", cell.textContent.length > 60);
    }
  }

  const fit = () => {
    for (const table of tables) {
      table.removeAttribute("data-stacked");
      table.toggleAttribute("data-stacked", table.scrollWidth > article.offsetWidth + 1);
    }
  };

  // Phones resize whenever their address bar slides, which must not move the page.
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) requestAnimationFrame(fit);
    width = contentRect.width;
  }).observe(document.body);
}
