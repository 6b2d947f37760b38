// The keeper: a service worker that holds one build of the notebook, and serves it with no network.
// The site's build puts `self.build` above, with that build's name, its files and its pages.
const PREFIX = `durak ${registration.scope} `;
const CACHE = PREFIX + self.build.name;
const whole = (file) => new URL(file, location.href).href;
const kept = new Set(self.build.files.map(whole));
const pages = self.build.pages.map(whole);

// Many hosts serve check.html as "check" too, and a messenger may add a query to a link.
function keptAs(address) {
  const bare = address.split(/[?#]/)[0];
  return [bare, `${bare}.html`, `${bare}index.html`].find((name) => kept.has(name));
}

/** Fetches all the files, unless they are here. The browser or the user may have cleared them. */
async function fill() {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length === kept.size) return;
  await cache.addAll([...kept].map((address) => new Request(address, { cache: "no-cache" })));
}

/** A page of an older build needs its archives while it is open, to start a second Python. */
async function dropOlder(asking) {
  const open = await clients.matchAll();
  if (open.some((page) => page.id !== asking.id && keptAs(page.url))) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function fromCache(name) {
  const copy = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  // A page that came by a redirect is refused as the answer to a visit, unless it is made anew.
  return copy?.redirected ? new Response(copy.body, copy) : copy;
}

async function keptFile({ request, clientId }, name) {
  // The site's other pages come from the network, and so must the styles that they share with ours.
  const page = request.destination === "style" && (await clients.get(clientId));
  const copy = page && !keptAs(page.url) ? undefined : await fromCache(name);
  return copy ?? fetch(request);
}

/** With no network, any other page of the site leads to the notebook in its language. */
async function otherPage(request) {
  try {
    return await fetch(request);
  } catch (error) {
    const inCommon = (page) => [...page].findIndex((letter, at) => letter !== request.url[at]);
    const folders = (page) => page.slice(0, inCommon(page)).split("/").length;
    const [nearest] = [...pages].sort((a, b) => folders(b) - folders(a) || a.length - b.length);
    if (!(await fromCache(nearest))) throw error;
    return Response.redirect(`${nearest}#no-network`);
  }
}

// An archive is named by its contents, so a copy from any build is the right one.
const olderArchive = async (request) => (await caches.match(request.url)) ?? fetch(request);

self.oninstall = (event) => event.waitUntil(fill().then(() => self.skipWaiting()));
self.onactivate = (event) => event.waitUntil(clients.claim());
self.onfetch = (event) => {
  const { request } = event;
  const name = keptAs(request.url);
  if (name) event.respondWith(keptFile(event, name));
  else if (request.url.endsWith(".zip")) event.respondWith(olderArchive(request));
  else if (request.mode === "navigate" && pages.length) event.respondWith(otherPage(request));
};

// A page asks whether it will work with no network, and says if it is of an older build.
self.onmessage = (event) => {
  const { source, data } = event;
  const filled = fill().then(
    () => kept.size > 0,
    () => false,
  );
  const answered = filled.then((ready) => source.postMessage({ ready }));
  event.waitUntil(Promise.all([data.outdated || dropOlder(source), answered]));
};
