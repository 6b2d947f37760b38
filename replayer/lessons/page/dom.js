// Building elements. Text only ever goes in as text.

// h("button.act.main", {onclick}, "Go") is a button of the classes dk-act and dk-main.
function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  if (tag === "button") element.type = "button";
  element.classList.add(...classes.filter(Boolean).map((each) => `dk-${each}`));
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (value != null) element.setAttribute(key, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

function icon(d, name = "icon") {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `dk-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", d);
  return svg;
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const split = (text) => (text ? text.split(" ") : []);
const when = (condition, text) => (condition ? text : "");
