/** A page shows one dialog at a time. */

import { tool } from "../shared/controls";
import { h } from "../shared/dom";

export function showDialog(title: string, ...content: Node[]): void {
  const close = () => dialog.close();
  const head = h(
    "div",
    { class: "fc-panel-head" },
    h("b", {}, title),
    tool("close", "Close", close),
  );
  const panel = h("div", { class: "fc-panel" }, head, ...content);
  const dialog = h("dialog", { class: "fc-widget", "aria-label": title }, panel);
  const life = new AbortController();
  // Back, or any other way out of the section, leaves behind what the dialog is about.
  for (const type of ["hashchange", "pagehide"])
    window.addEventListener(type, close, { signal: life.signal });
  dialog.addEventListener("close", () => {
    life.abort();
    dialog.remove();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  document.querySelector("dialog")?.close();
  document.body.append(dialog);
  dialog.showModal();
}
