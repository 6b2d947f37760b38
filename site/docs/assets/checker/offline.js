// Has the browser keep the page for use with no network, and install it on the home screen.
import { button, part, settings } from "./page.js";

const keepers = navigator.serviceWorker;

/** To be called once Python has loaded, so that its files are not fetched twice at once. */
export async function keepOffline() {
  // There is none over plain HTTP, and registering fails with no network or no storage.
  await keepers
    ?.register(settings.keeper)
    .then((registration) => registration.update())
    .catch(() => {});
}

if (keepers) {
  part("offline").hidden = !keepers.controller;
  keepers.oncontrollerchange = () => {
    part("renewed").hidden = part("offline").hidden;
    part("offline").hidden = false;
  };
}
button(part("renewed"), "reload").onclick = () => location.reload();

const install = button(part("games"), "install");
addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
  offer.preventDefault();
  install.hidden = false;
  install.onclick = () => {
    install.hidden = true;
    offer.prompt();
  };
});
// Otherwise a browser that is short of room may clear the games. Some ask the user, so only here.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
