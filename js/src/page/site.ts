/** A site's page has a service worker, which keeps it for use offline, and fetches its updates. */

/** Call `onUpdate` when a newer version is ready for the next time that the page opens. */
export async function keepOffline(onUpdate: () => void): Promise<void> {
  const { serviceWorker } = navigator;
  // Only a page on https has this. One without it works as a single file does.
  if (!serviceWorker || location.protocol === "file:") return;
  let isKept = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    if (isKept) onUpdate();
    isKept = true;
  });
  if (!isKept) await loaded();
  const registration = await serviceWorker.register("service-worker.js");
  // An app on a home screen may stay open for weeks. Offline, there is no update to be had.
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
}

/** The service worker fetches Pyodide too, and should find it in the browser's own cache. */
function loaded(): Promise<void> {
  return new Promise((resolve) => {
    const isReady = () => document.body.dataset.stage === "ready" && resolve();
    new MutationObserver(isReady).observe(document.body, { attributeFilter: ["data-stage"] });
  });
}
