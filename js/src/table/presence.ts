/** A view tells Python when it is in sight, and polls while there is something to poll for. */

import type { TableView } from "./view";

const POLL_MS = 400;
/** While the clock runs, it is saved this often, in case the kernel is killed. */
const ROUNDS_PER_SAVE = 12;

export function reportPresence(view: TableView, signal: AbortSignal): void {
  const { connection } = view;
  let [isOnScreen, rounds] = [false, 0];
  const isVisible = () => isOnScreen && !document.hidden;
  const report = () => connection.notify({ do: "visible", visible: isVisible() });
  const reportClosed = () => connection.notify({ do: "close" });
  // This also notices another JupyterLab tab in front, which the document does not.
  const observer = new IntersectionObserver((entries) => {
    isOnScreen = Boolean(entries.at(-1)?.isIntersecting);
    report();
  });
  observer.observe(view.root);
  let reportedOn: unknown;
  const timer = setInterval(() => {
    const { busy, status } = view.frame;
    if (connection.health === "dead" || !isVisible()) return;
    if (status.paused && status !== reportedOn) {
      reportedOn = status;
      report(); // Another view paused the clock when it went out of sight.
    }
    // Some hosts drop what a thread sends, but deliver the answer to a message.
    if (busy || (status.running && ++rounds % ROUNDS_PER_SAVE === 0)) connection.poll();
  }, POLL_MS);
  document.addEventListener("visibilitychange", report, { signal });
  window.addEventListener("pagehide", reportClosed, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearInterval(timer);
    reportClosed();
  });
}
