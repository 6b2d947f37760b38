// Building elements. Text only ever goes in as text.
/** @import { Attributes, Content } from "./data" */

/**
 * h("button.act.main", {onclick}, "Go") is a button of the classes dk-act and dk-main.
 * @param {string} name
 * @param {Attributes | null} [attributes]
 * @param {Content[]} children
 */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  if (tag === "button") element.setAttribute("type", "button");
  element.classList.add(...classes.filter(Boolean).map((each) => `dk-${each}`));
  return fill(set(element, attributes), children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | null} [attributes]
 */
export function set(element, attributes) {
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(key.replace("on", ""), value);
    else if (value !== undefined) element.setAttribute(key, `${value}`);
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** @type {(content: Content) => (Node | string)[]} */
function nodes(content) {
  if (Array.isArray(content)) return content.flatMap(nodes);
  return content ? [content] : [];
}

/** @param {string} d The outline, in a square of 24. */
export function icon(d, name = "icon") {
  const attributes = { viewBox: "0 0 24 24", class: `dk-${name}`, "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d }));
}

/**
 * A button whose key lets it keep the focus when it is drawn anew.
 * @type {(looks: string, key: string, onclick: () => void, ...label: Content[]) => HTMLElement}
 */
export const button = (looks, key, onclick, ...label) =>
  h(`button.${looks}`, { "data-key": key, onclick }, label);

/** @type {<T>(count: number, make: (at: number) => T) => T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** @type {(text?: string) => string[]} */
export const split = (text) => (text ? text.split(" ") : []);

/** @type {(condition: unknown, text: string) => string} */
export const when = (condition, text) => (condition ? text : "");
