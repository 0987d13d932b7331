// Keeps the score pad on the phone. `/service-worker.js` sets APP and loads this; see docs/offline.md.
// It stores only what it fetches itself, with no cookies, so no private page can get into its cache.
// Waiting hands are the pad's, in localStorage, which a worker cannot touch.
const PREFIX = "doblenueve-app-";
const CACHE = PREFIX + APP.build;
// Outlives upgrades. It holds one word: the language last seen.
const CHOICES = "doblenueve-choices";
// A network may take a request and never answer it. The pad's own page loses nothing by being the kept one.
const PATIENCE_FOR_THE_PAD_MS = 2500;
const PATIENCE_MS = 10000;
// A proxy says so when the program behind it is down.
const NO_SERVER = [502, 504];

const keyOf = (path, language) => `${path}?language=${language}`;

async function fetchPublic(url, options) {
  const response = await fetch(url, { credentials: "omit", ...options });
  if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
  return response;
}

// The static files that a page names, or that a script imports.
function filesIn(text, url) {
  const quoted = text.match(/(from|import) "\.\/[^"]+"|"\/static\/[^"]+"/g) || [];
  return quoted.map((each) => new URL(each.split('"')[1], url).href);
}

// All is fetched before anything is stored, and a failure leaves the last version in charge.
async function keepTheApp() {
  const found = new Map();
  async function take(key, url, options) {
    if (found.has(key)) return;
    found.set(key, null);
    const response = await fetchPublic(url, options);
    found.set(key, response.clone());
    await Promise.all(filesIn(await response.text(), response.url).map((file) => take(file, file)));
  }
  for (const language of APP.languages) {
    const options = { cache: "no-store", headers: { "Accept-Language": language } };
    await Promise.all([APP.pad, APP.noSignal].map((path) => take(keyOf(path, language), path, options)));
  }
  const cache = await caches.open(CACHE);
  await Promise.all([...found].map(([key, response]) => cache.put(key, response)));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  // So that no page waits for this worker to wake.
  if ("navigationPreload" in self.registration) await self.registration.navigationPreload.enable();
  await self.clients.claim();
}

async function speak(language) {
  if (APP.languages.includes(language)) await (await caches.open(CHOICES)).put("/language", new Response(language));
}

async function keptPage(path) {
  const chosen = await caches.match("/language", { cacheName: CHOICES });
  const language = chosen ? await chosen.text() : APP.languages[0];
  return caches.match(keyOf(path, language), { cacheName: CACHE, ignoreVary: true });
}

async function openPage(event) {
  const { pathname } = new URL(event.request.url);
  // Firefox gives a failed preload as a response, where others reject.
  const asked = Promise.resolve(event.preloadResponse).then((early) => (early && early.type !== "error" ? early : fetch(event.request)));
  // Whoever has cleared the cache gets the network's own answer, however late.
  const kept = async (path) => (await keptPage(path)) || asked;
  const language = APP.languages.find((each) => pathname === `/language/${each}/`);
  if (language) {
    await speak(language);
    return asked.catch(() => Response.redirect(event.request.referrer || APP.pad));
  }
  if (pathname !== "/" && pathname !== APP.pad && !pathname.startsWith("/games/")) {
    return asked.catch(() => kept(APP.noSignal));
  }
  const patience = pathname === APP.pad ? PATIENCE_FOR_THE_PAD_MS : PATIENCE_MS;
  const tooLate = new Promise((resolve) => setTimeout(resolve, patience));
  const response = await Promise.race([asked, tooLate]).catch(() => null);
  return response && !NO_SERVER.includes(response.status) ? response : kept(APP.pad);
}

async function openFile(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) || fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepTheApp().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("message", (event) => event.waitUntil(speak(event.data.language)));

// Forms, the pad's sending and the live pages' long polls go their own way.
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(openPage(event));
  else if (new URL(url).pathname.startsWith("/static/")) event.respondWith(openFile(event.request));
});
