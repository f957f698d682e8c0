/** This module unpacks the searches that Python sends, or that a saved page holds. */

import type { NodeFrame, SavedNode, TreeFrame } from "../shared/protocol";

const WHOLE = [
  "parent",
  "depth",
  "made",
  "expanded",
  "dropped",
  "solution",
  "home",
  "twin",
  "frontier",
  "duplicates",
] as const;
const MAX_PATH_SHOWN = 200;

type Whole = (typeof WHOLE)[number];

/** `x` runs from 0 to 1. `frontier` and `duplicates` are by time, and the other arrays by node. */
export type Tree = Omit<TreeFrame, Whole | "x" | "h"> &
  Record<Whole, Int32Array> &
  Record<"x" | "h", Float32Array>;

export const at = (array: Int32Array | Float32Array, index: number): number => array[index] ?? -1;

export const endOf = (tree: Tree): number => tree.frontier.length - 1;

/** Return whether something has come to a node by a time, given when it comes to each, or -1. */
export function hasCome(times: Int32Array, node: number, time: number): boolean {
  const when = node < 0 ? -1 : (times[node] as number);
  return when >= 0 && when <= time;
}

/** A saved page has its bytes in base 64. */
function bytes(sent: DataView | string): ArrayBuffer {
  if (typeof sent === "string") return Uint8Array.from(atob(sent), (c) => c.charCodeAt(0)).buffer;
  return sent.buffer.slice(sent.byteOffset, sent.byteOffset + sent.byteLength) as ArrayBuffer;
}

export function unpack(sent: TreeFrame): Tree {
  const whole = Object.fromEntries(WHOLE.map((name) => [name, new Int32Array(bytes(sent[name]))]));
  const [x, h] = [new Float32Array(bytes(sent.x)), new Float32Array(bytes(sent.h))];
  return { ...sent, ...(whole as Record<Whole, Int32Array>), x, h };
}

export function unpackSaved(text: string): Promise<SavedNode[][]> {
  const stream = new Blob([bytes(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** Make what Python would send for a node. */
export function savedFrame(nodes: SavedNode[], tree: Tree, search: number, id: number): NodeFrame {
  const path: SavedNode[] = [];
  for (let node = id; node >= 0; node = at(tree.parent, node)) path.push(nodes[node] as SavedNode);
  path.reverse();
  const piles = {};
  for (const node of path) Object.assign(piles, node.changed);
  const children = nodes.filter((node) => tree.parent[node.id] === id);
  return {
    ...(nodes[id] as SavedNode),
    search,
    piles,
    children,
    path: path.slice(-MAX_PATH_SHOWN),
  };
}

/** Return the child that is most worth a visit, or the node itself if it has none. */
export function bestChild(tree: Tree, node: number): number {
  const merit = (n: number) => 2 * at(tree.solution, n) + Number(at(tree.expanded, n) >= 0);
  return tree.parent.reduce(
    (best, above, n) => (above === node && (best === node || merit(n) > merit(best)) ? n : best),
    node,
  );
}
