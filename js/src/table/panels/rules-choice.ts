/** The panels that start a game share this choice of rules. */

import { h } from "../../shared/dom";
import type { TableView } from "../view";

export function rulesChoice(view: TableView): HTMLSelectElement {
  const options = (view.tableFrame?.games ?? []).map((name) => h("option", {}, name));
  const choice = h("select", { "aria-label": "Game" }, ...options);
  choice.value = view.frame.status.rules;
  return choice;
}
