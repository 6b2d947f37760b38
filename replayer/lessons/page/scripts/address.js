// A viewer's place in the page's address: #ID-12, or #ID-12&view=2&mode=play-1&asked=13.
/** @import { Place } from "./data" */

const QUIET = 150;
let writing = 0;

/** @param {Element} root */
const prefixOf = (root) => `#${encodeURIComponent(root.id)}-`;

/**
 * Where the address sends this viewer, if it speaks of it.
 * @type {(root: Element) => Place | undefined}
 */
export function readAddress(root) {
  const [hash, prefix] = [location.hash, prefixOf(root)];
  if (!hash.startsWith(prefix)) return undefined;
  return Object.fromEntries(new URLSearchParams(`step=${hash.slice(prefix.length)}`));
}

/**
 * Browsers ration changes of address, so a run of quick steps makes only one.
 * @type {(root: Element, place: Place) => void}
 */
export function writeAddress(root, { step, ...rest }) {
  const from = location.hash;
  const hash = [prefixOf(root) + step, `${new URLSearchParams(rest)}`].filter(Boolean).join("&");
  clearTimeout(writing);
  writing = setTimeout(() => {
    if (!root.isConnected || location.hash !== from) return;
    history.replaceState(history.state, "", location.href.split("#")[0] + hash);
  }, QUIET);
}
