/** The edges of a tree are kept as a picture, in which only those that change are drawn again. */

import type { Colouring } from "./colouring";
import { Raster, type Rgba } from "./raster";
import type { Tree } from "./searches";

/** This is where the tree lies, in the pixels of the picture. `pitch` is the height of a level. */
export interface Placing {
  left: number;
  top: number;
  width: number;
  pitch: number;
}

export type Shape = Pick<Tree, "parent" | "depth" | "x" | "made" | "solution">;

export type Inking = Pick<Colouring, "inkOf" | "turns">;

const HIDDEN = -1;
/** Ends are rounded to this part of a pixel, so that neighbours which coincide are drawn as one. */
const GRAIN = 2;

const differ = (one: object, other: object) => JSON.stringify(one) !== JSON.stringify(other);

/** Return the nodes by depth, and within a depth from left to right, as siblings are laid out. */
export function levelOrder(parent: Int32Array): Int32Array {
  const [first, next] = [new Int32Array(parent.length), new Int32Array(parent.length)];
  for (let node = parent.length - 1; node > 0; node--) {
    next[node] = first[parent[node] as number] as number;
    first[parent[node] as number] = node;
  }
  const order = new Int32Array(parent.length);
  for (let done = 0, found = 1; done < found; done++) {
    for (let child = first[order[done] as number]; child; child = next[child]) {
      order[found++] = child;
    }
  }
  return order;
}

function markBetween(times: Int32Array, early: number, late: number, marks: Uint8Array): void {
  for (let node = 0; node < times.length; node++) {
    const time = times[node] as number;
    if (time > early && time <= late) marks[node] = 1;
  }
}

function flush(
  raster: Raster,
  weights: Int32Array,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
): void {
  for (let ink = 0; ink < weights.length; ink++) {
    if (weights[ink]) raster.add(ink, weights[ink] as number, x0, y0, x1, y1);
    weights[ink] = 0;
  }
}

export class Edges {
  private raster = new Raster(0, 0, []);
  /** This is the ink in which the edge to each node is now drawn. */
  private readonly shown: Int8Array;
  private readonly isDue: Uint8Array;
  private drawn: { time: number; inking: Inking } | null = null;
  private placing: Placing = { left: 0, top: 0, width: 0, pitch: 0 };

  constructor(
    private readonly tree: Shape,
    private readonly order: Int32Array,
  ) {
    this.shown = new Int8Array(order.length);
    this.isDue = new Uint8Array(order.length);
  }

  /** Set the picture's size and inks, and where the tree lies in it. */
  arrange(width: number, height: number, inks: Rgba[], placing: Placing): void {
    const { raster } = this;
    if (differ([width, height, inks], [raster.width, raster.height, raster.inks]))
      this.raster = new Raster(width, height, inks);
    else if (differ(placing, this.placing)) raster.clear();
    else return;
    this.shown.fill(HIDDEN);
    [this.placing, this.drawn] = [placing, null];
  }

  /** Return the pixels of all the edges at a time, apart from the solution's. */
  pixelsAt(time: number, inking: Inking): Uint8ClampedArray<ArrayBuffer> {
    this.markDue(time, inking);
    const { order, shown, raster, isDue } = this;
    const { inkOf } = inking;
    const { parent, depth, x, made, solution } = this.tree;
    const { left, top, width, pitch } = this.placing;
    // Edges that coincide wait here, as a weight for each ink.
    const weights = new Int32Array(raster.inks.length);
    let from = 0;
    let to = 0;
    let bottom = 0;
    for (let index = 1; index < order.length; index++) {
      const node = order[index] as number;
      if (!isDue[node]) continue;
      const y = top + (depth[node] as number) * pitch;
      if (y - pitch > raster.height) break;
      if (y < 0 || solution[node]) continue;
      const before = shown[node] as number;
      const ink = (made[node] as number) > time ? HIDDEN : inkOf(node, time);
      if (ink === before) continue;
      shown[node] = ink;
      const start =
        Math.round((left + (x[parent[node] as number] as number) * width) * GRAIN) / GRAIN;
      const end = Math.round((left + (x[node] as number) * width) * GRAIN) / GRAIN;
      if (Math.max(start, end) < -1 || Math.min(start, end) > raster.width + 1) continue;
      if (start !== from || end !== to || y !== bottom) {
        flush(raster, weights, from, bottom - pitch, to, bottom);
        from = start;
        to = end;
        bottom = y;
      }
      if (before !== HIDDEN) (weights[before] as number)--;
      if (ink !== HIDDEN) (weights[ink] as number)++;
    }
    flush(raster, weights, from, bottom - pitch, to, bottom);
    raster.paint();
    return raster.pixels;
  }

  /** Mark the nodes whose edges may have changed since they were drawn. */
  private markDue(time: number, inking: Inking): void {
    const { drawn, isDue } = this;
    this.drawn = { time, inking };
    isDue.fill(Number(drawn?.inking !== inking));
    if (drawn?.inking !== inking) return;
    const [early, late] = [Math.min(time, drawn.time), Math.max(time, drawn.time)];
    for (const times of [this.tree.made, ...inking.turns]) markBetween(times, early, late, isDue);
  }
}
