// The page with no network, and on the home screen. Its files are held by the keeper, a service worker.
import { button, part, settings } from "./page.js";

const keepers = navigator.serviceWorker;
let kept = Boolean(keepers?.controller);

/** The keeper fetches its files again if they were cleared, and answers whether it has them all. */
function askKeeper() {
  keepers.controller?.postMessage({ outdated: !part("renewed").hidden });
}

/** To be called once Python has loaded, so that its files are not fetched twice at once. */
export async function keepOffline() {
  // There is none over plain HTTP, and registering fails with no network or no storage.
  if (!keepers) return;
  const registration = await keepers.register(settings.keeper).catch(() => undefined);
  await registration?.update().catch(() => {});
  // A newer build's files are not to be fetched into this one's cache.
  if (!registration?.installing && !registration?.waiting) askKeeper();
  document.onvisibilitychange = () => document.hidden || keepOffline();
  window.ononline = keepOffline;
}

if (keepers) {
  keepers.onmessage = ({ data }) => (part("offline").hidden = !data.ready);
  keepers.oncontrollerchange = () => {
    part("renewed").hidden = !kept;
    kept = true;
    askKeeper();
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
// Only Apple's browsers have this property, and only they give the icon a storage of its own.
part("iphone").hidden = !("standalone" in navigator);
// Otherwise a browser that is short of room may clear the games. Some ask the user, so only here.
if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
