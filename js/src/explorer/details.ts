/** This side of the explorer has the selected node's cards, and says what became of it. */

import { Board } from "../board/board";
import { PATIENCE_MS } from "../shared/connection";
import { h, keepFocus, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";
import type { NodeEntry, NodeFrame } from "../shared/protocol";
import { at, endOf, type Tree } from "./searches";

const pair = (name: string, value: string) => [h("span", {}, name), h("b", {}, value)];

function list(title: string, rows: HTMLElement[]): HTMLElement {
  const attributes = { class: "fc-list", role: "group", "aria-label": title, tabindex: "0" };
  return h("div", {}, h("small", {}, title), h("div", attributes, ...rows));
}

function termsOf({ h: value, terms }: NodeFrame, tree: Tree): HTMLElement {
  if (value === null) return list("The search asked for no h here.", []);
  if (!terms) return list("The saved page has not kept the terms of h for this node.", []);
  const rows = terms.map(([name, part]) => h("div", {}, ...pair(name, formatNumber(part))));
  const what = tree.isScored ? "a score, not a count of moves, and lower is better. It is " : "";
  return list(`h = ${formatNumber(value)} is ${what}the sum of:`, rows);
}

/** Say what is still to come to a node at a time, if anything is. */
function prospect(tree: Tree, node: number, time: number): string | null {
  const [made, expanded, dropped] = [tree.made, tree.expanded, tree.dropped].map((times) =>
    at(times, node),
  ) as [number, number, number];
  const isAhead = (when: number) => when > time && when <= endOf(tree);
  const when = (moment: number) => `at time ${formatNumber(moment)}`;
  if (made > time) return `This node is not yet made: that comes ${when(made)}.`;
  if (isAhead(dropped)) return `It is waiting, and is dropped ${when(dropped)}.`;
  if (!isAhead(expanded)) return null;
  if (dropped >= 0)
    return `It was dropped ${when(dropped)}. The search comes back to expand it ${when(expanded)}.`;
  return `It ${tree.knowsDrops ? "is waiting, and " : ""}is expanded ${when(expanded)}.`;
}

export class Details {
  readonly element: HTMLElement;
  private readonly board: Board;
  private readonly panel = h("div", { class: "fc-details" });
  private readonly waiting = h("p", { class: "fc-waiting", role: "alert" });
  private readonly fate = h("span");
  private node: NodeFrame | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly trees: Tree[],
    sprite: string,
    private readonly select: (search: number, node: number) => void,
    signal: AbortSignal,
  ) {
    // The layout for fingers is also the one that gives a narrow felt the largest cards.
    this.board = new Board(sprite, signal, true);
    this.element = h("div", { class: "fc-node" }, this.board.element, this.panel, this.waiting);
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  show(node: NodeFrame): void {
    const tree = this.trees[node.search] as Tree;
    const row = ({ id, move, h: value }: NodeEntry) => {
      const state = { type: "button", tabindex: "-1", "aria-current": String(id === node.id) };
      const element = h("button", state, ...pair(move, value === null ? "" : formatNumber(value)));
      element.classList.toggle("fc-winning", Boolean(tree.solution[id]));
      element.addEventListener("click", () => this.select(node.search, id));
      return element;
    };
    const values = [`g = ${node.g} ${node.g === 1 ? tree.unit.slice(0, -1) : tree.unit}`];
    if (node.h !== null) values.push(`h = ${formatNumber(node.h)}`);
    // Where g counts moves, h may be in another unit.
    if (node.h !== null && tree.unit === "steps")
      values.push(`g + h = ${formatNumber(node.g + node.h)}`);
    const name = this.trees.length > 1 ? `${tree.name}, node` : "Node";
    const heading = h("b", {}, `${name} ${formatNumber(node.id)}: ${values.join(", ")}. `);
    keepFocus(this.panel);
    this.node = node;
    this.board.show(node.piles);
    this.board.mark({ shutIn: tree.shutIn });
    this.panel.replaceChildren(
      h("p", { role: "status" }, heading, this.fate),
      termsOf(node, tree),
      list("Children, with h", node.children.map(row)),
      list("Path here, with h", node.path.map(row)),
    );
    this.panel.querySelector(":scope > :last-child .fc-list")?.scrollTo(0, 1e6);
  }

  showTime(time: number): void {
    if (!this.node) return;
    const { id, search, fate } = this.node;
    const [tree, other] = [this.trees[search] as Tree, this.trees[1 - search]];
    const twin = at(tree.twin, id);
    let text = prospect(tree, id, time) ?? fate;
    if (other && twin < 0) text += " The other tree has no node with this position.";
    else if (other && at(other.expanded, twin) < 0) text += " The other search only made it.";
    else if (other)
      text += ` The other search expands it at time ${formatNumber(at(other.expanded, twin))}.`;
    setText(this.fate, text);
    this.element.classList.toggle("fc-not-yet", at(tree.made, id) > time);
  }

  /** The cards come from Python. Until they have, those of the last node must not pass for them. */
  expect(search: number, node: number, isKernelGone: boolean): void {
    const isStale = this.node?.id !== node || this.node.search !== search;
    const explain = (text: string) => setText(this.waiting, isStale ? text : "");
    clearTimeout(this.timer);
    this.element.classList.toggle("fc-stale", isStale);
    if (isKernelGone)
      explain("The kernel is gone, so the cards cannot follow. Run this cell again.");
    else if (!isStale) explain("");
    else
      this.timer = setTimeout(
        explain,
        PATIENCE_MS,
        "The kernel is busy or gone, so the cards must wait.",
      );
  }
}
