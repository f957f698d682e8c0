/** These panels change the rules, copy the position, and explain the editor. */

import { copyFrom } from "../shared/controls";
import { h } from "../shared/dom";
import { panelRequests } from "../shared/view";
import type { EditorView } from "./view";

export function rules(view: EditorView): Node[] {
  const { error, send } = panelRequests(view);
  const options = (values: (string | number)[]) =>
    values.map((value) => h("option", {}, String(value)));
  const range = (low: number, high: number) =>
    h("select", {}, ...options(Array.from({ length: high - low + 1 }, (_, at) => low + at)));
  const game = h(
    "select",
    {},
    ...view.frame.games.map(([value, name]) => h("option", { value }, name)),
    h("option", { value: "", disabled: "" }, "Your own"),
  );
  const [columns, cells, ranks] = [range(4, 10), range(0, 10), range(1, 13)];
  const [bySuit, kingsOnly] = [
    h("input", { type: "checkbox", role: "switch" }),
    h("input", { type: "checkbox", role: "switch" }),
  ];
  const show = () => {
    const now = view.frame.rules;
    [game.value, bySuit.checked, kingsOnly.checked] = [now.game, now.bySuit, now.kingsOnly];
    [columns.value, cells.value, ranks.value] = [`${now.columns}`, `${now.cells}`, `${now.ranks}`];
  };
  game.addEventListener("change", () => send({ do: "game", rules: game.value }, show));
  for (const control of [columns, cells, ranks, bySuit, kingsOnly]) {
    control.addEventListener("change", () => {
      const numbers = {
        columns: Number(columns.value),
        cells: Number(cells.value),
        ranks: Number(ranks.value),
      };
      send(
        { do: "rules", ...numbers, by_suit: bySuit.checked, kings_only: kingsOnly.checked },
        show,
      );
    });
  }
  show();
  const controls = {
    Game: game,
    Columns: columns,
    "Free cells": cells,
    "Cards of each suit": ranks,
    "Columns build by suit": bySuit,
    "Only the top rank fills a column": kingsOnly,
  };
  const rows = Object.entries(controls).map(([label, control]) => {
    control.setAttribute("aria-label", label);
    return h("label", { class: "fc-setting" }, label, control);
  });
  return [...rows, error, h("small", {}, "A card that loses its place goes back to the tray.")];
}

export function asText(view: EditorView): Node[] {
  const { error, send } = panelRequests(view);
  const text = h("textarea", { rows: "12", readonly: "", "aria-label": "Board as text" });
  const status = h("small", { role: "status" });
  send({ do: "copy" }, (data) => {
    text.value = data.board ?? "";
    void copyFrom(text, status);
  });
  return [text, status, error];
}

export const TIPS = [
  "Choose, paste or drop a screenshot of any FreeCell app. Cards that may be misread have a question mark.",
  "Tap two cards to swap them. To move a card, drag it, or tap it and then an empty place.",
  "Drag a card from the tray to a pile. Or click a pile, and then the cards for it, the deepest first.",
  "You can type a pile's cards too. Enter sets them, and goes on to the next pile.",
  "Drag a card off the piles to take it back. A card that is sent home takes the lower ones of its suit with it.",
  "Missing cards that cannot go home can be put underneath the columns in order, or dealt there at random.",
];
