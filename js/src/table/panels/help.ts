/** This panel gives the rules and the keys. */

import { keyOf } from "../../board/keys";
import { rows } from "../../board/piles";
import { h } from "../../shared/dom";
import type { TableView } from "../view";

function keysOf({ piles, frame }: TableView): [string[], string][] {
  const { columns, cells } = rows(piles);
  const keys = (names: string[]) => names.map((name) => keyOf(piles, name).toUpperCase());
  const [forColumns, forCells] = [keys(columns), keys(cells)];
  const span = (all: string[]) => (all.length > 4 ? [all[0] ?? "", "–", all.at(-1) ?? ""] : all);
  const others: [string[], string] =
    frame.mode === "table"
      ? [["H", "/", "C", "/", "N"], "Hint, collect, new game"]
      : [["C"], "Collect"];
  const table: [string[], string][] = [
    [[...span(forColumns.slice(0, 9)), ...forColumns.slice(9)], "A column; again for more cards"],
    [span(forCells), "A free cell"],
    [["Enter"], "Send home"],
    [["←", "→", "↑", "↓", "Space"], "Point, and choose"],
    [["Esc"], "Put down"],
    [["Z", "/", "Shift+Z"], "Undo, redo"],
    others,
  ];
  return table.filter(([names]) => names.length);
}

export function help(view: TableView): Node[] {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const keys = keysOf(view).flatMap(([names, use]) => [
    h("span", {}, ...names.map(key)),
    h("span", {}, use),
  ]);
  const handling =
    "Drag a card, or click it and then a dotted frame. A double click sends it home.";
  return [
    h("ul", {}, ...[...view.frame.help, handling].map((rule) => h("li", {}, rule))),
    h("div", { class: "fc-keys" }, ...keys),
  ];
}
