/** A view tells Python when it is in sight, and polls while there is something to poll for. */

import { listen } from "../shared/host";
import { callRoll } from "../shared/roll-call";
import type { TableView } from "./view";

const POLL_MS = 400;
/** While the clock runs, it is saved this often, in case the kernel is killed. */
const ROUNDS_PER_SAVE = 12;

export function reportPresence(view: TableView, signal: AbortSignal): void {
  const { connection, model } = view;
  let [isOnScreen, isPageGone, rounds] = [false, false, 0];
  const isVisible = () => isOnScreen && !document.hidden;
  // A page that goes is also hidden, and that news must not take back its farewell.
  const report = () => isPageGone || connection.notify({ do: "visible", visible: isVisible() });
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
  const onPage = ({ type }: Event) => {
    isPageGone = type === "pagehide";
    if (isPageGone) reportClosed();
    else report();
  };
  for (const type of ["pagehide", "pageshow"]) window.addEventListener(type, onPage, { signal });
  if (view.tableFrame) {
    const answerRoll = () => isPageGone || connection.notify({ do: "answerRoll" });
    listen(model, { "change:_roll": answerRoll }, signal);
    callRoll(model, connection, signal);
  }
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearInterval(timer);
    reportClosed();
  });
}
