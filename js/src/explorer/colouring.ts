/** A colouring sorts the nodes of a tree into a few inks, and has a legend for them. */

import { h } from "../shared/dom";
import { formatNumber } from "../shared/format";
import { at, hasCome, rangeOf, type Tree } from "./searches";

export const COLOURINGS = { state: "State", h: "h", time: "Time", home: "Cards home" };
export type ColourBy = keyof typeof COLOURINGS;

/** These are the colours of the first and the second search. */
export const SEARCH_COLOURS = ["--fc-blue", "--fc-plum"] as const;
const GREY = "#8b929a";
const DROPPED = "#c4a565";
// Every step stands out from both a light and a dark ground.
const RAMP = [
  "#8a4fd8",
  "#5f66e0",
  "#3583d8",
  "#189bb8",
  "#17ab8c",
  "#4db655",
  "#93b825",
  "#d2b400",
];

export interface Colouring {
  /** These are CSS colours or variables. The first is for nodes that have no value. */
  inks: string[];
  inkOf(node: number, time: number): number;
  /** Each of these has a time for every node. A node's ink changes at no other time. */
  turns: Int32Array[];
  legend: HTMLElement[];
}

function swatch(label: string, ink: string): HTMLElement {
  return h("span", { style: `--mark: ${ink.startsWith("--") ? `var(${ink})` : ink}` }, label);
}

export function colouring(by: ColourBy, trees: Tree[], search: number): Colouring {
  const [tree, other] = [trees[search] as Tree, trees[1 - search]];
  const solution = tree.solution[0] ? [swatch("Solution", "--fc-orange")] : [];
  if (by === "state") {
    const own = SEARCH_COLOURS[search] ?? GREY;
    const expanded = other
      ? [swatch("Expanded here only", own), swatch("By both", "--fc-accent")]
      : [swatch("Expanded", own)];
    const waiting = swatch(tree.knowsDrops ? "Waiting" : "Not expanded", GREY);
    const dropped = rangeOf(tree.dropped)[1] >= 0 ? [swatch("Dropped", DROPPED)] : [];
    const twinTimes = other ? [tree.twin.map((twin) => at(other.expanded, twin))] : [];
    return {
      inks: [GREY, DROPPED, own, "--fc-accent"],
      inkOf(node, time) {
        if (!hasCome(tree.expanded, node, time)) return Number(hasCome(tree.dropped, node, time));
        return other && hasCome(other.expanded, at(tree.twin, node), time) ? 3 : 2;
      },
      turns: [tree.expanded, ...(dropped.length ? [tree.dropped] : []), ...twinTimes],
      legend: [waiting, ...dropped, ...expanded, ...solution],
    };
  }
  const valuesOf = (of: Tree) => ({ h: of.h, time: of.made, home: of.home })[by];
  // Two heuristics need not have one scale, but time and cards do.
  let [low, high] = [Infinity, -Infinity];
  for (const each of by === "h" ? [tree] : trees) {
    for (const value of valuesOf(each)) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  const [values, step] = [valuesOf(tree), (high - low) / RAMP.length || 1];
  const name = { h: "h", time: "Made at time", home: "Cards home" }[by];
  const ramp = h("i", { style: `background: linear-gradient(to right, ${RAMP})` });
  const scale = [`${name} ${formatNumber(low)}`, ramp, formatNumber(high)];
  return {
    inks: [GREY, ...RAMP],
    inkOf(node) {
      const value = at(values, node);
      return Number.isNaN(value) ? 0 : Math.min(1 + Math.floor((value - low) / step), RAMP.length);
    },
    turns: [],
    legend: [
      low <= high ? h("span", { class: "fc-ramp" }, ...scale) : swatch("No h was asked for", GREY),
      ...solution,
    ],
  };
}
