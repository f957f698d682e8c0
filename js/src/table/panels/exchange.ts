/** This panel copies the game as text, and starts one from a pasted board. */

import { button, copyFrom, plainButton } from "../../shared/controls";
import { h } from "../../shared/dom";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";
import { rulesChoice } from "./rules-choice";

const LAYOUTS: [string, string][] = [
  ["", "Any layout"],
  ["columns", "Columns"],
  ["rows", "Rows"],
  ["screen", "Screen"],
  ["patsolve", "Patsolve"],
  ["deck", "Deck"],
];

export function exchange(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const attributes = { rows: "9", spellcheck: "false", "aria-label": "Board as text" };
  const text = h("textarea", { ...attributes, placeholder: "Paste a board here" });
  const [rules, copied] = [rulesChoice(view), h("small", { role: "status" })];
  const options = LAYOUTS.map(([value, label]) => h("option", { value }, label));
  const layout = h("select", { "aria-label": "Layout of the text" }, ...options);
  const copier = (what: "board" | "moves") =>
    plainButton(`Copy ${what}`, () =>
      send({ do: "copy" }, (data) => {
        text.value = data[what] ?? "";
        void copyFrom(text, copied);
      }),
    );
  const play = () => {
    // One character past Python's limit is enough for it to refuse.
    const pasted = text.value.slice(0, 100_001);
    send({ do: "paste", rules: rules.value, text: pasted, layout: layout.value || null }, () =>
      view.panels.close(),
    );
  };
  return [
    h("div", { class: "fc-row" }, copier("board"), copier("moves"), copied),
    text,
    h("div", { class: "fc-row" }, rules, layout, button("Play this board", play)),
    error,
  ];
}
