/** A site's service worker keeps one whole version of the site, and answers from that. */

import type { CheckedFile, SiteFiles } from "../shared/protocol";

/** TypeScript cannot have the types of a page and of a service worker in one project. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  site: SiteFiles;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const { version, files } = worker.site;
const { scope } = worker.registration;
/** The sites of one host share their caches. */
const PREFIX = `freecell-widget ${scope} `;
const CACHE = PREFIX + version;

/** A server may still have the page of the last version, and the install must then fail. */
async function keepPage(cache: Cache): Promise<void> {
  const text = await (await fetch("index.html", { cache: "no-cache" })).text();
  if (!text.includes(`<!-- ${version} -->`)) throw new Error("The page is of another version.");
  await cache.put(scope, new Response(text, { headers: { "Content-Type": "text/html" } }));
}

/** Pyodide's addresses name its release, so an earlier version of the site may have its files. */
async function keepFile(cache: Cache, { name, integrity }: CheckedFile): Promise<void> {
  const earlier = await caches.match(name);
  const isSame = earlier?.headers.get("X-Integrity") === integrity;
  const response = isSame ? earlier : await fetch(name, { integrity, credentials: "same-origin" });
  const type = response.headers.get("Content-Type") ?? "";
  const headers = { "Content-Type": type, "X-Integrity": integrity };
  await cache.put(name, new Response(await response.arrayBuffer(), { headers }));
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all([keepPage(cache), ...files.map((file) => keepFile(cache, file))]);
  // An open page has all that it needs, so it plays on, and the next one gets this version.
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const key = address === `${scope}index.html` ? scope : address;
  if (key !== scope && !files.some(({ name }) => new URL(name, scope).href === key)) return;
  const kept = caches.match(key, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
