// The service worker: it keeps one build of the checker's page, and serves that with no network.
// The site's build puts `self.build` above, with that build's name and files.
const PREFIX = `durak ${registration.scope} `;
const CACHE = PREFIX + self.build.name;
const kept = new Set(self.build.files.map((file) => new URL(file, location.href).href));

// Many hosts serve check.html as "check" too, and a messenger may add a query to a link.
function keptAs(address) {
  const bare = address.split(/[?#]/)[0];
  return [bare, `${bare}.html`, `${bare}index.html`].find((name) => kept.has(name));
}

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...kept].map((address) => new Request(address, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request, name) {
  const copy = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  // A page that came by a redirect is refused as the answer to a visit, unless it is made anew.
  return copy?.redirected ? new Response(copy.body, copy) : (copy ?? fetch(request));
}

self.oninstall = (event) => event.waitUntil(keepAll());
self.onactivate = (event) => event.waitUntil(dropOlder());
self.onfetch = (event) => {
  const { request } = event;
  const name = keptAs(request.url);
  // The site's other pages come from the network, and so must the styles that they share with ours.
  const another = request.destination === "style" && request.referrer && !keptAs(request.referrer);
  if (name && !another) event.respondWith(answer(request, name));
};
