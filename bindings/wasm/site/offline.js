// The static site's service worker. The build defines FILES, and a VERSION that changes whenever they do,
// which is what makes a browser install this anew.

/** Several sites may share a host, and with it its caches. */
const PREFIX = `huarong ${registration.scope} `;

async function install() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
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
  return (await caches.match(address, { cacheName: PREFIX + VERSION, ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
