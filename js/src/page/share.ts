/** This dialog has links to the game on the table. */

import { copyFrom, plainButton, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Links } from "../shared/protocol";

export function showLinks({ start, moves }: Links): void {
  const status = h("small", { role: "status" });
  const row = (label: string, fragment: string) => {
    const field = h("input", { readonly: "", "aria-label": label });
    field.value = `${location.href.split("#")[0]}#${fragment}`;
    const copy = plainButton("Copy", () => void copyFrom(field, status));
    return [h("p", { class: "fc-caption" }, label), h("div", { class: "fc-row" }, field, copy)];
  };
  if (location.protocol === "file:") {
    status.textContent =
      "This page is a file. Friends can add the part from # to their own copy’s address.";
  }
  const head = h(
    "div",
    { class: "fc-panel-head" },
    h("b", {}, "Share"),
    tool("close", "Close", () => dialog.close()),
  );
  const rows = [
    ...row("The deal, for a friend to play", start),
    ...(moves ? row("Your moves, to step through", moves) : []),
  ];
  const panel = h("div", { class: "fc-panel" }, head, ...rows, status);
  const dialog = h("dialog", { class: "fc-widget", "aria-label": "Share" }, panel);
  const life = new AbortController();
  // The links are to a game that Back, or any other way out of the section, leaves behind.
  for (const type of ["hashchange", "pagehide"])
    window.addEventListener(type, () => dialog.close(), { signal: life.signal });
  dialog.addEventListener("close", () => {
    life.abort();
    dialog.remove();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.querySelector("dialog")?.close();
  document.body.append(dialog);
  dialog.showModal();
}
