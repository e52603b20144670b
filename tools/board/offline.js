// The static site's service worker, which lets it work with no network. `site` puts VERSION and FILES above this.

// Other sites may share the host, and with it the caches.
const PREFIX = `ninefold ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

// Some hosts redirect `index.html` to its folder, and a page cannot be served from a stored redirect.
self.oninstall = (event) => {
  const requests = ["./", ...FILES.filter((file) => file !== "index.html")].map(
    (file) => new Request(file, { cache: "reload" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
};

// A new build takes over only when the old one's tabs have closed, so a page never mixes the two.
self.onactivate = (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
};

self.onfetch = (event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
};
