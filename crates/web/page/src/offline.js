// The service worker of a hosted page. It asks the host first, so that a new page is seen at once,
// and gives its last copy when the host cannot be reached.

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} InstallEvent */
/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} FetchEvent */

/** Other pages may share the host, each in a folder of its own. */
const FOLDER = new URL(".", location.href).href;
const copies = caches.open(`repop ${FOLDER}`);
/** The milliseconds that a weak signal may keep the player waiting. */
const PATIENCE = 4000;

/** @param {Request} request */
async function answer(request) {
  const fresh = globalThis.fetch(request).then(async (response) => {
    if (response.ok) await (await copies).put(FOLDER, response.clone());
    return response;
  });
  const copy = await (await copies).match(FOLDER);
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([fresh.catch(() => copy), late]);
}

addEventListener("install", (event) => {
  /** @type {InstallEvent} */ (event).waitUntil(copies.then((cache) => cache.add(FOLDER)));
});

addEventListener("fetch", (plain) => {
  const event = /** @type {FetchEvent} */ (plain);
  const isPage = [FOLDER, `${FOLDER}index.html`].includes(event.request.url.split(/[?#]/)[0]);
  if (isPage) event.respondWith(answer(event.request));
});
