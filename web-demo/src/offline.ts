// The service worker. It keeps one whole build, and answers from that, so that the page opens whatever the network does.
// The browser looks for a newer worker at each visit, and the visit after that shows its build.
declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const BUILD: string;

/** Another copy of the page may live on the same origin. */
const prefix = `rowtree ${self.registration.scope} `;
const cacheName = prefix + BUILD;

async function keepBuild(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderBuilds(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  await self.clients.claim();
}

async function kept(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepBuild()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("fetch", (event) => event.respondWith(kept(event.request)));

export {};
