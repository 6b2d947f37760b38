// What every part of the page uses. Text is only ever added as text.
export const settings = JSON.parse(document.getElementById("checker").dataset.settings);
export const words = settings.words;
export const MOST_BYTES = 2 << 20;

/** A failure whose message is meant for the user. */
export class Complaint extends Error {}

export const part = (name) => document.getElementById(`ck-${name}`);
export const button = (within, name) => within.querySelector(`[data-do="${name}"]`);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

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

/** Gives each named button its work, and keeps it from being pressed twice meanwhile. */
export function wire(within, actions) {
  for (const [name, work] of Object.entries(actions)) {
    const pressed = button(within, name);
    pressed.onclick = async () => {
      if (pressed.ariaBusy) return;
      pressed.ariaBusy = "true";
      await guarded(work)();
      pressed.ariaBusy = null;
    };
  }
}

export function download(name, text) {
  // With a text type, phones add ".txt" to the name.
  const type = name.endsWith(".html") ? "text/html" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
