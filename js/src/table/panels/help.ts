/** This panel gives the rules and the keys. */

import { h } from "../../shared/dom";
import { type KeyUse, keyTable, pileKeys } from "../../shared/key-help";
import type { TableView } from "../view";

function keysOf({ piles, frame }: TableView): KeyUse[] {
  return [
    ...pileKeys(piles),
    [["←", "→", "↑", "↓", "Space"], "Point, and choose"],
    [["Z", "/", "Shift+Z"], "Undo, redo"],
    frame.mode === "table"
      ? [["H", "/", "C", "/", "N"], "Hint, collect, new game"]
      : [["H", "/", "C"], "Hint, collect"],
  ];
}

export function help(view: TableView): Node[] {
  const handling =
    "Drag a card, or click it and then a dotted frame. A double click sends it home.";
  return [
    h("ul", {}, ...[...view.frame.help, handling].map((rule) => h("li", {}, rule))),
    keyTable(keysOf(view)),
  ];
}
