// Has the browser keep the page for use with no network, and tells of a newer one.
import { settings } from "./page.js";

export async function keepOffline() {
  await navigator.serviceWorker?.register(settings.keeper);
}
