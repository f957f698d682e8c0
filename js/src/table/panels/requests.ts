/** The panels share these ways to ask Python for something. */

import { h } from "../../shared/dom";
import type { AnswerData, Intent } from "../../shared/protocol";
import type { TableView } from "../view";

/** A refusal shows in the panel's `error` element, so that what was typed is kept. */
export function panelRequests(view: TableView) {
  const error = h("p", { class: "fc-fault", role: "alert" });
  const send = (intent: Intent, done: (data: AnswerData) => void) =>
    view.request(intent, (answer) => {
      error.textContent = answer.refusal ?? answer.error ?? "";
      if (!error.textContent) done(answer.data ?? {});
    });
  return { error, send };
}

export function rulesChoice(view: TableView): HTMLSelectElement {
  const options = (view.tableFrame?.games ?? []).map((name) => h("option", {}, name));
  const choice = h("select", { "aria-label": "Game" }, ...options);
  choice.value = view.frame.status.rules;
  return choice;
}
