// The static site's service worker. The build defines FILES, the RECOGNISER that is cached only once it has been
// used, and a VERSION that changes whenever they do, which is what makes a browser install this anew.

/** Several sites may share a host, and with it its caches. */
const PREFIX = `huarong ${registration.scope} `;

/** Whether an earlier version had its recogniser. Someone who could read photos offline still can after an update. */
async function hadRecogniser() {
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX))) {
    const requests = await (await caches.open(name)).keys();
    if (requests.some(({ url }) => url.startsWith(`${registration.scope}recogniser-`))) return true;
  }
  return false;
}

async function install() {
  const files = (await hadRecogniser()) ? [...FILES, RECOGNISER] : FILES;
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(files.map((file) => new Request(file, { cache: "reload" })));
  await skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION,
  );
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(`${registration.scope}index.html`, registration.scope);
  const cached = await caches.match(address, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  if (cached) return cached;
  const response = await fetch(request);
  if (response.ok && address === registration.scope + RECOGNISER) {
    const cache = await caches.open(PREFIX + VERSION);
    // With no room to keep it, it still serves this visit.
    await cache.put(address, response.clone()).catch(console.warn);
  }
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
