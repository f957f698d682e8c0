/** This panel starts a new game, or continues an old one. */

import { button } from "../../shared/controls";
import { h } from "../../shared/dom";
import type { Intent } from "../../shared/protocol";
import type { TableView } from "../view";
import { exchange } from "./exchange";
import { panelRequests, rulesChoice } from "./requests";

const LEVELS: [string, string][] = [
  ["Easy", "One cell is enough"],
  ["Normal", "Needs two cells"],
  ["Hard", "Needs three or four"],
  ["Daily", "Today’s deal for all"],
];

export function newGame(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const start = (intent: Intent) => send(intent, () => view.panels.close());
  const rules = rulesChoice(view);
  const paste = button("Paste a board…", () =>
    view.panels.toggle("Copy and paste", () => exchange(view)),
  );
  paste.classList.add("fc-plain");
  const attributes = { inputmode: "numeric", placeholder: "Any deal", "aria-label": "Deal number" };
  const number = h("input", { ...attributes, maxlength: "24" });
  const chosen = () => {
    const typed = number.value.trim() ? { number: number.value } : {};
    start({ do: "deal", rules: rules.value, ...typed });
  };
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    chosen();
  });
  const tiles = LEVELS.map(([label, note]) => {
    const level = label.toLowerCase();
    const attributes = { type: "button", "data-level": level, "aria-label": label };
    const tile = h("button", attributes, h("b", {}, label), h("small", {}, note));
    tile.addEventListener("click", () => start({ do: "dealLevel", level }));
    return tile;
  });
  const unfinished = h("div", { class: "fc-unfinished" });
  send({ do: "unfinished" }, (data) => {
    for (const { save, text } of data.games ?? []) {
      const resume = button("Continue", () => start({ do: "continue", save }));
      resume.classList.add("fc-plain");
      unfinished.append(h("div", {}, h("span", {}, text), resume));
    }
  });
  return [
    h("p", { class: "fc-caption" }, "FreeCell, proved winnable"),
    h("div", { class: "fc-tiles" }, ...tiles),
    h("p", { class: "fc-caption" }, "Or any game, with a deal number if you like"),
    h("div", { class: "fc-row" }, rules, number, button("Deal", chosen)),
    error,
    paste,
    unfinished,
  ];
}
