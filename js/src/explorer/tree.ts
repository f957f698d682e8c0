/** A search tree is drawn on a canvas, and can be zoomed and panned. */

import { h } from "../shared/dom";
import type { Colouring } from "./colouring";
import { at, type Tree } from "./searches";

const MARGIN = 14;
const ROOMY = 46;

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
  private zoom = 1;
  private pan = { x: 0, y: 0 };
  private time = 0;
  /** The zoom buttons keep this node in place, until the tree is panned or zoomed by hand. */
  private anchor: number | null = 0;
  colouring!: Colouring;

  constructor(
    private readonly tree: Tree,
    /** This is the node at which the search parts from the other. */
    private readonly parting: number | undefined,
    private readonly changed: () => void,
    select: (node: number) => void,
  ) {
    const { depth, x } = tree;
    this.levels = depth.reduce((a, b) => Math.max(a, b), 1);
    this.order = depth
      .map((_, node) => node)
      .sort((a, b) => at(depth, a) - at(depth, b) || at(x, a) - at(x, b));
    const { canvas } = this;
    let press: { x: number; y: number; travel: number } | null = null;
    canvas.addEventListener("pointerdown", (event) => {
      press = { x: event.clientX, y: event.clientY, travel: 0 };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!press) return;
      const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
      press = { x: event.clientX, y: event.clientY, travel: press.travel + Math.hypot(dx, dy) };
      if (press.travel >= 6) this.anchor = null;
      this.moveTo(this.pan.x - dx, this.pan.y - dy);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (press && press.travel < 6) select(this.nearest(event.offsetX, event.offsetY));
      press = null;
    });
    canvas.addEventListener("pointercancel", () => {
      press = null;
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        // Until the explorer has the focus, the wheel scrolls the notebook.
        if (!event.ctrlKey && !canvas.closest(".fc-widget:focus-within")) return;
        event.preventDefault();
        this.anchor = null;
        this.scale(1.003 ** -event.deltaY, event.offsetX, event.offsetY);
      },
      { passive: false },
    );
  }

  zoomBy(factor: number): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (this.anchor === null) this.scale(factor, clientWidth / 2, clientHeight / 2);
    else this.scale(factor, ...this.locator()(this.anchor));
  }

  /** Zoom about a point of the canvas. */
  private scale(factor: number, x: number, y: number): void {
    const before = this.size;
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), Math.max(this.order.length / 8, 8));
    const after = this.size;
    const kept = (axis: "x" | "y", point: number) =>
      ((this.pan[axis] + point - MARGIN) * after[axis]) / before[axis] - point + MARGIN;
    this.moveTo(kept("x", x), kept("y", y));
  }

  /** Pan, if that is needed to see the node. */
  reveal(node: number): void {
    const [[x, y], { clientWidth, clientHeight }] = [this.locator()(node), this.canvas];
    const shift = (point: number, size: number) =>
      point < 0 || point > size ? point - size / 2 : 0;
    this.moveTo(this.pan.x + shift(x, clientWidth), this.pan.y + shift(y, clientHeight));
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
    const { size, pan } = this;
    const { inks, inkOf } = this.colouring;
    const [left, top, pitch] = [MARGIN - pan.x, MARGIN - pan.y, size.y / this.levels];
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

  /** Depths spread out with the zoom only until there is room between them. */
  private get size(): { x: number; y: number } {
    const [x, y] = [this.canvas.clientWidth - 2 * MARGIN, this.canvas.clientHeight - 2 * MARGIN];
    return { x: x * this.zoom, y: Math.max(y, Math.min(y * this.zoom, this.levels * ROOMY)) };
  }

  private locator(): (node: number) => [number, number] {
    const { size, pan, tree, levels } = this;
    return (node) => [
      MARGIN - pan.x + at(tree.x, node) * size.x,
      MARGIN - pan.y + (at(tree.depth, node) * size.y) / levels,
    ];
  }

  private moveTo(x: number, y: number): void {
    const { size, canvas } = this;
    const within = (value: number, most: number) => Math.max(Math.min(value, most + 2 * MARGIN), 0);
    this.pan = {
      x: within(x, size.x - canvas.clientWidth),
      y: within(y, size.y - canvas.clientHeight),
    };
    this.changed();
  }

  private nearest(x: number, y: number): number {
    const locate = this.locator();
    let [best, least] = [0, Infinity];
    this.tree.made.forEach((made, node) => {
      const [px, py] = locate(node);
      // The solution wins a near thing, or among thousands it could never be hit.
      const distance = Math.hypot(px - x, py - y) - 4 * at(this.tree.solution, node);
      if (made <= this.time && distance < least) [best, least] = [node, distance];
    });
    return best;
  }
}
