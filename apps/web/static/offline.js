// The service worker. `bluffkit build` puts BUILD, its version and its list of files, before this.
// A new version is fetched whole in the background, and takes over when the app is next started.
// Games are in IndexedDB, which this never touches.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `bluffkit ${service.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

service.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

service.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const tidy = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidy.then(() => service.clients.claim()));
});

service.addEventListener("message", () => service.skipWaiting());

service.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = url.origin + url.pathname.replace(/\/$/, "/index.html");
  // Many hosts redirect index.html to its folder, and a browser refuses to open a page whose
  // response has been through a redirect.
  const direct = (/** @type {Response} */ kept) =>
    kept.redirected ? new Response(kept.body, kept) : kept;
  event.respondWith(
    caches
      .match(path, { cacheName: CACHE })
      .then((kept) => (kept ? direct(kept) : fetch(event.request))),
  );
});
