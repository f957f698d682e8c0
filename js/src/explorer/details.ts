/** The search explorer says this of the selected node. */

import { h } from "../shared/dom";
import { formatNumber } from "../shared/format";
import type { NodeEntry, NodeFrame } from "../shared/protocol";
import type { Tree } from "./tree";

export function details(
  node: NodeFrame,
  tree: Tree,
  select: (node: number) => void,
): HTMLElement[] {
  const pair = (name: string, value: string) => [h("span", {}, name), h("b", {}, value)];
  const row = ({ id, move, h: value }: NodeEntry) => {
    const state = { type: "button", tabindex: "-1", "aria-current": String(id === node.id) };
    const element = h("button", state, ...pair(move, value === null ? "" : formatNumber(value)));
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
  if (node.h !== null) values.push(`h = ${formatNumber(node.h)}`);
  // Where g counts moves, h is a score in another unit.
  if (node.h !== null && node.unit === "steps")
    values.push(`g + h = ${formatNumber(node.g + node.h)}`);
  const terms = node.terms.map(([name, value]) => h("div", {}, ...pair(name, formatNumber(value))));
  return [
    h(
      "p",
      { role: "status" },
      h("b", {}, `Node ${formatNumber(node.id)}: ${values.join(", ")}. `),
      node.fate,
    ),
    list("Terms of h", terms),
    list("Children, with h", node.children.map(row)),
    list("Path here, with h", node.path.map(row)),
  ];
}
