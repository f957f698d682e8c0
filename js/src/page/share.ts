/** This dialog has links to the game on the table. */

import { copyFrom, plainButton } from "../shared/controls";
import { h } from "../shared/dom";
import type { Links } from "../shared/protocol";
import { showDialog } from "./dialog";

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
  const rows = [
    ...row("The deal, for a friend to play", start),
    ...(moves ? row("Your moves, to step through", moves) : []),
  ];
  showDialog("Share", ...rows, status);
}
