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
function bytes(sent: DataView | string): Uint8Array<ArrayBuffer> {
  if (typeof sent !== "string")
    return new Uint8Array(sent.buffer as ArrayBuffer, sent.byteOffset, sent.byteLength);
  const text = atob(sent);
  const decoded = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) decoded[index] = text.charCodeAt(index);
  return decoded;
}

const floats = (sent: DataView | string) => new Float32Array(bytes(sent).slice().buffer);

function integers(sent: DataView | string): Int32Array {
  const whole = bytes(sent);
  const [size, rest] = [whole[0], whole.slice(1).buffer];
  if (size === 4) return new Int32Array(rest);
  return new Int32Array(size === 2 ? new Int16Array(rest) : new Int8Array(rest));
}

/** Return the least and the most of the finite values from `first` to `last`. */
export function rangeOf(
  values: Float32Array | Int32Array,
  first = 0,
  last = values.length - 1,
): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let index = first, end = Math.min(last, values.length - 1); index <= end; index++) {
    const value = values[index] as number;
    if (value < least && value > -Infinity) least = value;
    if (value > most && value < Infinity) most = value;
  }
  return [least, most];
}

export function unpack(sent: TreeFrame): Tree {
  const whole = Object.fromEntries(WHOLE.map((name) => [name, integers(sent[name])]));
  const [x, h] = [floats(sent.x), floats(sent.h)];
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
