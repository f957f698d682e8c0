/** What the search explorer says of the selected node. */

import { h } from "./dom";
import type { Piles } from "./piles";
import type { Tree } from "./tree";
import { figure } from "./words";

interface Entry {
  id: number;
  move: string;
  h: number | null;
}

export interface Node extends Entry {
  piles: Piles;
  g: number;
  unit: string;
  terms: [string, number][];
  fate: string;
  children: Entry[];
  path: Entry[];
}

export function details(node: Node, tree: Tree, select: (node: number) => void): HTMLElement[] {
  const pair = (name: string, value: string) => [h("span", {}, name), h("b", {}, value)];
  const row = ({ id, move, h: value }: Entry) => {
    const state = { type: "button", tabindex: "-1", "aria-current": String(id === node.id) };
    const element = h("button", state, ...pair(move, value === null ? "" : figure(value)));
    element.classList.toggle("fc-winning", Boolean(tree.solution[id]));
    element.addEventListener("click", () => select(id));
    return element;
  };
  const list = (title: string, rows: HTMLElement[]) =>
    h(
      "div",
      {},
      h("small", {}, title),
      h("div", { class: "fc-list", role: "group", "aria-label": title, tabindex: "0" }, ...rows),
    );
  const values = [`g = ${node.g} ${node.unit}`];
  if (node.h !== null) values.push(`h = ${figure(node.h)}`);
  // Where g counts moves, h is a score in another unit.
  if (node.h !== null && node.unit === "steps") values.push(`g + h = ${figure(node.g + node.h)}`);
  const terms = node.terms.map(([name, value]) => h("div", {}, ...pair(name, figure(value))));
  return [
    h(
      "p",
      { role: "status" },
      h("b", {}, `Node ${figure(node.id)}: ${values.join(", ")}. `),
      node.fate,
    ),
    list("Terms of h", terms),
    list("Children, with h", node.children.map(row)),
    list("Path here, with h", node.path.map(row)),
  ];
}
