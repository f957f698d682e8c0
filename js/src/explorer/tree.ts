/** A search tree is drawn on a canvas, and can be zoomed and panned. */

import { h } from "../shared/dom";
import type { Colouring } from "./colouring";
import { at, type Tree } from "./searches";
import { Viewport } from "./viewport";

/** Zooming spreads the depths out until they are this many pixels apart. */
const MAX_PITCH = 46;

/** Size a canvas to its box, and return a pen that draws in CSS pixels, and the theme's colours. */
export function prepare(canvas: HTMLCanvasElement) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (name: string) => (name.startsWith("--") ? style.getPropertyValue(name) : name);
  return { pen, width, height, colour, ink: style.color };
}

export class TreeView {
  readonly canvas = h("canvas", { class: "fc-tree", role: "img", "aria-label": "The search tree" });
  private readonly levels: number;
  /** These are the nodes by depth, and within a depth from left to right. */
  private readonly order: Int32Array;
  private readonly viewport: Viewport;
  private time = 0;
  /** The zoom buttons keep this node in place, until the tree is panned or zoomed by hand. */
  private anchor: number | null = 0;
  colouring!: Colouring;

  constructor(
    private readonly tree: Tree,
    /** This is the node at which the search parts from the other. */
    private readonly parting: number | undefined,
    changed: () => void,
    select: (node: number) => void,
  ) {
    const { depth, x } = tree;
    this.levels = depth.reduce((a, b) => Math.max(a, b), 1);
    this.order = depth
      .map((_, node) => node)
      .sort((a, b) => at(depth, a) - at(depth, b) || at(x, a) - at(x, b));
    const limits = { zoom: Math.max(depth.length / 8, 8), height: this.levels * MAX_PITCH };
    this.viewport = new Viewport(this.canvas, limits, (isByHand) => {
      if (isByHand) this.anchor = null;
      changed();
    });
    this.canvas.addEventListener("click", (event) =>
      select(this.nearest(event.offsetX, event.offsetY)),
    );
  }

  zoomBy(factor: number): void {
    this.viewport.zoomBy(factor, this.anchor === null ? undefined : this.locator()(this.anchor));
  }

  /** Pan, if that is needed to see the node. */
  reveal(node: number): void {
    this.viewport.reveal(this.locator()(node));
    this.anchor = node;
  }

  /** Return the node's neighbour at the same depth, among those that are drawn. */
  beside(node: number, direction: number): number {
    const { order, tree } = this;
    let index = order.indexOf(node) + direction;
    while (at(tree.made, at(order, index)) > this.time) index += direction;
    return tree.depth[at(order, index)] === tree.depth[node] ? at(order, index) : node;
  }

  /** The `marked` node is the selected one, or in the other search its twin or -1. */
  draw(time: number, marked: number, isActive: boolean): void {
    this.time = time;
    const { pen, width, height, colour, ink } = prepare(this.canvas);
    const { parent, made, solution, x, depth } = this.tree;
    const { left, top, size } = this.viewport.box;
    const { inks, inkOf } = this.colouring;
    const pitch = size.y / this.levels;
    const layers = inks.map((name) => ({ path: new Path2D(), ink: colour(name), last: -9 }));
    const [won, dots] = [new Path2D(), [] as [number, number, string][]];
    // Edges that end within a pixel or two of the last one add nothing to the picture.
    const grain = this.order.length > 20_000 ? 2 : 1;
    for (const node of this.order) {
      if (at(made, node) > time) continue;
      const [px, py] = [left + at(x, node) * size.x, top + at(depth, node) * pitch];
      const from = left + at(x, Math.max(at(parent, node), 0)) * size.x;
      if (py < 0 || py - pitch > height || Math.max(px, from) < 0 || Math.min(px, from) > width)
        continue;
      const layer = layers[inkOf(node, time)] as (typeof layers)[number];
      const key = Math.floor(py) * 1e5 + Math.floor(Math.min(Math.max(px, -2000), 4000) / grain);
      if (!solution[node] && key === layer.last) continue;
      layer.last = key;
      dots.push([px, py, layer.ink]);
      if (node === 0) continue;
      const path = solution[node] ? won : layer.path;
      path.moveTo(from, py - pitch);
      path.lineTo(px, py);
    }
    layers.forEach((layer, index) => {
      // Under one pixel a line takes the rasteriser's quick way.
      const lineWidth = 0.9 / devicePixelRatio;
      Object.assign(pen, { strokeStyle: layer.ink, lineWidth, globalAlpha: index ? 1 : 0.6 });
      pen.stroke(layer.path);
    });
    Object.assign(pen, { strokeStyle: colour("--fc-orange"), lineWidth: 2.5 });
    pen.stroke(won);
    const dot = (px: number, py: number, radius: number, fill: string) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.arc(px, py, radius, 0, 7);
      pen.fill();
    };
    if (dots.length < 1500)
      for (const [px, py, fill] of dots) dot(px, py, Math.min(pitch / 3, 2.7), fill);
    const locate = this.locator();
    Object.assign(pen, { strokeStyle: ink, lineWidth: 1.4 });
    if (this.parting !== undefined) {
      const [px, py] = locate(this.parting);
      pen.strokeRect(px - 7.5, py - 7.5, 15, 15);
    }
    if (marked < 0) return;
    pen.beginPath();
    for (let node = marked; node >= 0; node = at(parent, node)) pen.lineTo(...locate(node));
    pen.setLineDash([3, 3]);
    pen.stroke();
    const isFilled = isActive && at(made, marked) <= time;
    dot(...locate(marked), isActive ? 7 : 5, ink);
    dot(...locate(marked), isActive ? 5 : 3.5, colour(isFilled ? "--fc-gold" : "--fc-surface"));
  }

  private locator(): (node: number) => [number, number] {
    const [{ left, top, size }, { x, depth }] = [this.viewport.box, this.tree];
    return (node) => [left + at(x, node) * size.x, top + (at(depth, node) * size.y) / this.levels];
  }

  private nearest(x: number, y: number): number {
    const locate = this.locator();
    let [best, least] = [0, Infinity];
    this.tree.made.forEach((made, node) => {
      const [px, py] = locate(node);
      // Prefer a solution node when several are near the pointer, so that it can be clicked in a
      // dense tree.
      const distance = Math.hypot(px - x, py - y) - 4 * at(this.tree.solution, node);
      if (made <= this.time && distance < least) [best, least] = [node, distance];
    });
    return best;
  }
}
