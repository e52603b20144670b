// The static site's service worker, which lets it work with no network. `site` puts VERSION and FILES above this.

// Other sites may share the host, and with it the caches.
const PREFIX = `ninefold ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

self.oninstall = (event) => {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
};

// A new build takes over only when the old one's tabs have closed, so a page never mixes the two.
self.onactivate = (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
};

self.onfetch = (event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
};
