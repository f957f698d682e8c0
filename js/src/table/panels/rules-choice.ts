/** The panels that start a game share this choice of rules. */

import { h } from "../../shared/dom";
import type { TableView } from "../view";

export function rulesChoice(view: TableView): HTMLSelectElement {
  const options = (view.tableFrame?.games ?? []).map(([value, name]) =>
    h("option", { value }, name),
  );
  const choice = h("select", { "aria-label": "Game" }, ...options);
  choice.value = view.tableFrame?.game ?? "";
  return choice;
}
