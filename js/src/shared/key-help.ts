/** Each widget's help lists its keys in this form. */

import { keyOf } from "../board/keys";
import { rows } from "../board/piles";
import { h } from "./dom";
import type { Piles } from "./protocol";

export type KeyUse = [keys: string[], use: string];

/** Return the keys that handle cards. */
export function pileKeys(piles: Piles): KeyUse[] {
  const { columns, cells } = rows(piles);
  const keys = (names: string[]) => names.map((name) => keyOf(piles, name).toUpperCase());
  const [forColumns, forCells] = [keys(columns), keys(cells)];
  const span = (all: string[]) => (all.length > 4 ? [all[0] ?? "", "–", all.at(-1) ?? ""] : all);
  const uses: KeyUse[] = [
    [[...span(forColumns.slice(0, 9)), ...forColumns.slice(9)], "A column; again for more cards"],
    [span(forCells), "A free cell"],
    [["Enter"], "Send home"],
    [["Esc"], "Put down"],
  ];
  return uses.filter(([names]) => names.length);
}

export function keyTable(uses: KeyUse[]): HTMLElement {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const cells = uses.flatMap(([names, use]) => [
    h("span", {}, ...names.map(key)),
    h("span", {}, use),
  ]);
  return h("div", { class: "fc-keys" }, ...cells);
}
