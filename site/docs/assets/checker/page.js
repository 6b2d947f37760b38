// The page's small tools: settings, elements, toasts and sheets. Text is only ever added as text.
export const settings = JSON.parse(document.getElementById("checker").dataset.settings);
export const words = settings.words;
export const MOST_BYTES = 2 << 20;

/** A failure whose message is meant for the user. */
export class Complaint extends Error {}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {T}
 */
export const find = (within, selector) => within.querySelector(selector);

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} name
 * @returns {T}
 */
export const part = (name) => find(document, `#ck-${name}`);

/** @returns {HTMLButtonElement} */
export const button = (within, name) => find(within, `[data-do="${name}"]`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, { dataset = {}, ...properties }, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  Object.assign(made.dataset, dataset);
  made.append(...children);
  return made;
}

export const paragraph = (text, className = "") => element("p", { className }, text);
export const buttonRow = (...buttons) => element("div", { className: "ck-buttons" }, ...buttons);

/** A text of the page with its `{blanks}` filled. */
export const say = (key, values) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

let fading;

export function toast(message) {
  part("toast").textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => part("toast").replaceChildren(), 3000 + 50 * message.length);
}

export function explain(error) {
  if (error instanceof Complaint) return error.message;
  console.error(error);
  return words.crashed;
}

/** The work, with any failure told to the user. */
export function guarded(work) {
  return async (...given) => {
    try {
      await work(...given);
    } catch (error) {
      toast(explain(error));
    }
  };
}

/** Does the work unless this control is busy with other work, so that a hasty tap never counts. */
export async function unlessBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

function employ(pressed, work) {
  pressed.onclick = () => unlessBusy(pressed, guarded(work));
  return pressed;
}

/** Gives each named button its work. */
export function wire(within, actions) {
  for (const [name, work] of Object.entries(actions)) employ(button(within, name), work);
}

/** A new button. */
export function action(label, work, properties = {}) {
  return employ(element("button", { type: "button", ...properties }, label), work);
}

/** @type {HTMLDialogElement} */
const dialog = part("sheet");

/** Shows these in a sheet, until the page round it or a button that is no toggle is tapped. */
export function sheet(title, ...contents) {
  part("sheet-title").textContent = title;
  part("sheet-body").replaceChildren(...contents);
  dialog.onclick = ({ target }) => {
    const closing = "button[type=button]:not([aria-pressed])";
    const pressed = target instanceof Element && target.closest(closing);
    if (target === dialog || pressed) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}

/** A sheet with a form, whose data `work` is given. It then closes, or says why the work failed. */
export function formSheet({ title, submit }, fields, work) {
  const fault = element("p", { className: "ck-fault", role: "alert" });
  const done = element("button", { className: "ck-main", dataset: { do: "submit" } }, submit);
  const form = element("form", { className: "ck-form" }, ...fields, fault, buttonRow(done));
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await work(new FormData(form));
      dialog.close();
    } catch (error) {
      fault.textContent = explain(error);
    }
  };
  sheet(title, form);
}
