/** This panel gives the rules and the keys. */

import { h } from "../../shared/dom";
import type { TableView } from "../view";

const KEYS: [string[], string][] = [
  [["1", "–", "8"], "A column; again for more cards"],
  [["Q", "W", "E", "R"], "A free cell"],
  [["Enter"], "Send home"],
  [["←", "→", "↑", "↓", "Space"], "Point, and choose"],
  [["Esc"], "Put down"],
  [["Z", "/", "Shift+Z"], "Undo, redo"],
  [["H", "/", "C", "/", "N"], "Hint, collect, new game"],
];

export function help(view: TableView): Node[] {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const keys = KEYS.flatMap(([names, use]) => [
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
