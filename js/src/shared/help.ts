/** A widget's Help has some tips, and the keys of its actions and its board. */

import { keyOf } from "../board/keys";
import { rows } from "../board/piles";
import { type ActionName, actionOf, type Layout } from "./actions";
import { h } from "./dom";
import type { Piles } from "./protocol";

type KeyUse = [keys: string[], use: string];

function pileKeys(piles: Piles): KeyUse[] {
  const { columns, cells } = rows(piles);
  const keys = (names: string[]) => names.map((name) => keyOf(piles, name).toUpperCase());
  const [forColumns, forCells] = [keys(columns), keys(cells)];
  const span = (all: string[]) => (all.length > 4 ? [all[0] ?? "", "–", all.at(-1) ?? ""] : all);
  return [
    [[...span(forColumns.slice(0, 9)), ...forColumns.slice(9)], "A column; again for more cards"],
    [span(forCells), "A free cell"],
    [["Enter"], "Send home"],
    [["Esc"], "Put down"],
  ];
}

function keyUses({ names, help }: Layout, piles: Piles): KeyUse[] {
  const listed = ["help", ...help.flatMap(([words]) => words)];
  const others = names.filter((name) => !listed.includes(name));
  const lines: Layout["help"] = [...help, ...others.map((name) => [[name], ""] as const)];
  const uses = lines.flatMap(([words, text]): KeyUse[] => {
    if (words[0] === "piles") return pileKeys(piles);
    if (words[0] === "pointer") return [[["←", "→", "↑", "↓", "Space"], "Point, and choose"]];
    const keys = words.flatMap((w) => (w === "/" ? w : (actionOf(w as ActionName).key ?? [])));
    return [[keys, text || actionOf(words[0] as ActionName).label]];
  });
  return uses.filter(([keys]) => keys.length);
}

export function helpContent(tips: string[], layout: Layout, piles: Piles): Node[] {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const cells = keyUses(layout, piles).flatMap(([keys, use]) => [
    h("span", {}, ...keys.map(key)),
    h("span", {}, use),
  ]);
  return [
    h("ul", {}, ...tips.map((tip) => h("li", {}, tip))),
    h("div", { class: "fc-keys" }, ...cells),
  ];
}
