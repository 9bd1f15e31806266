// Opens the site without a connection. It keeps one release's files and pages that name nobody, and never an answer to a player.
// pages/offline.py serves it, with `kabale` set. Its types are a page's, which lack those of a worker's events.

/** @type {{version: string, tables: Record<string, string>, other: string, folder: string, files: string[]}} */
const site = Reflect.get(self, "kabale");
const CACHE = `kabale-${site.version}`;
const PATIENCE_MS = 4000;
const RELEASES_KEPT = 2; // a page that was opened before an upgrade may still ask for a file of its own

/** All or nothing, so that a page never meets another release's files. */
async function keepRelease() {
  const pages = [...new Set([...Object.values(site.tables), site.other])];
  const files = new Set(site.files);
  const answers = await Promise.all(pages.map((page) => fetch(page, { redirect: "error" })));
  for (const answer of answers) {
    const html = await answer.clone().text();
    if (!answer.ok || !html.includes(site.folder)) throw new Error("That page is another release's.");
    for (const [, file] of html.matchAll(/"(\/(?:static|messages)\/[^"]+\.(?:js|css|svg)(?:\?[^"]*)?)"/g)) files.add(file);
  }
  const cache = await caches.open(CACHE);
  await cache.addAll([...files]);
  await Promise.all(answers.map((answer, index) => cache.put(pages[index], answer)));
  await Reflect.get(self, "skipWaiting").call(self);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, 1 - RELEASES_KEPT).map((name) => caches.delete(name)));
  await Reflect.get(self, "clients").claim();
}

/** A proxy's error, or a bare one, has no link to leave it by. @param {Response} answer */
const strands = ({ status, headers }) => [502, 504].includes(status) || (status >= 500 && !headers.get("Content-Type")?.startsWith("text/html"));

/** The site's own page if it comes. A table waits only so long for it, since the kept one can be played on. @param {Request} request */
async function page(request) {
  const table = request.method === "GET" ? site.tables[new URL(request.url).pathname] : undefined;
  const patience = new Promise((resolve) => table && setTimeout(resolve, navigator.onLine ? PATIENCE_MS : 0));
  const answer = await Promise.race([fetch(request).catch(() => null), patience]);
  const kept = (!answer || strands(answer)) && (await caches.match(table ?? site.other, { cacheName: CACHE, ignoreVary: true }));
  return kept || answer || Response.error();
}

/** A file's address names its release, so a kept one is never stale. @param {Request} request */
const file = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepRelease()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const isGet = request.method === "GET";
  // Another site's form is left to the browser, which knows what cookies to keep from it.
  if (request.mode === "navigate" && (isGet || request.referrer.startsWith(`${location.origin}/`))) event.respondWith(page(request));
  else if (isGet && /^\/(static|messages)\//.test(new URL(request.url).pathname)) event.respondWith(file(request));
});

// Reminders, as bulletins/reminders/services.py words them.

/** @type {ServiceWorkerRegistration} */
const registration = Reflect.get(self, "registration");

addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, page, stop } = event.data.json();
  const options = { body: text, data: page, tag: page, icon: `${site.folder}site/icon-192.png`, actions: [{ action: "stop", title: stop }] };
  event.waitUntil(registration.showNotification(title, options));
});
addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  const stop = async () => (await registration.pushManager.getSubscription())?.unsubscribe();
  event.waitUntil(event.action === "stop" ? stop() : Reflect.get(self, "clients").openWindow(event.notification.data));
});
