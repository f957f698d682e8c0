/** A search tree is drawn on a canvas, and can be zoomed and panned. */

import { h } from "../shared/dom";

export interface Tree {
  parent: Int32Array;
  depth: Int32Array;
  made: Int32Array;
  expanded: Int32Array;
  solution: Int32Array;
  /** This runs from 0 to 1. */
  x: Float32Array;
  h: Float32Array;
  /** These two are by time, not by node. */
  frontier: Int32Array;
  duplicates: Int32Array;
}

const MARGIN = 14;
const ROOMY = 46;

/** Size a canvas to its box, and return a pen that draws in CSS pixels, and the theme's colours. */
export function prepare(canvas: HTMLCanvasElement) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (name: string) => style.getPropertyValue(`--fc-${name}`);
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

  constructor(
    private readonly tree: Tree,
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
        this.scale(1.003 ** -event.deltaY, event.offsetX, event.offsetY);
      },
      { passive: false },
    );
  }

  /** Zoom about a point of the canvas. */
  scale(factor: number, x: number, y: number): void {
    const before = this.size;
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), Math.max(this.order.length / 8, 8));
    const after = this.size;
    const kept = (axis: "x" | "y", point: number) =>
      ((this.pan[axis] + point - MARGIN) * after[axis]) / before[axis] - point + MARGIN;
    this.moveTo(kept("x", x), kept("y", y));
  }

  /** Pan, if that is needed to see the node, and return where it is. */
  reveal(node: number): [number, number] {
    const [[x, y], { clientWidth, clientHeight }] = [this.locator()(node), this.canvas];
    const shift = (point: number, size: number) =>
      point < 0 || point > size ? point - size / 2 : 0;
    this.moveTo(this.pan.x + shift(x, clientWidth), this.pan.y + shift(y, clientHeight));
    return this.locator()(node);
  }

  /** Return the node's neighbour at the same depth, among those that are drawn. */
  beside(node: number, direction: number): number {
    const { order, tree } = this;
    let index = order.indexOf(node) + direction;
    while (at(tree.made, at(order, index)) > this.time) index += direction;
    return tree.depth[at(order, index)] === tree.depth[node] ? at(order, index) : node;
  }

  draw(time: number, selected: number): void {
    this.time = time;
    const { pen, width, height, colour, ink } = prepare(this.canvas);
    const { parent, made, expanded, solution, x, depth } = this.tree;
    const { size, pan } = this;
    const [left, top, pitch] = [MARGIN - pan.x, MARGIN - pan.y, size.y / this.levels];
    const edges = [new Path2D(), new Path2D(), new Path2D()] as const;
    const dots: [number, number, number][] = [];
    const last = [-9, -9, -9];
    // Edges that end within a pixel or two of the last one add nothing to the picture.
    const grain = this.order.length > 20_000 ? 2 : 1;
    for (const node of this.order) {
      if (at(made, node) > time) continue;
      const [px, py] = [left + at(x, node) * size.x, top + at(depth, node) * pitch];
      const from = left + at(x, Math.max(at(parent, node), 0)) * size.x;
      if (py < 0 || py - pitch > height || Math.max(px, from) < 0 || Math.min(px, from) > width)
        continue;
      const open = at(expanded, node) < 0 || at(expanded, node) > time;
      const kind = solution[node] ? 2 : open ? 0 : 1;
      const key = Math.floor(py) * 1e5 + Math.floor(Math.min(Math.max(px, -2000), 4000) / grain);
      if (kind < 2 && key === last[kind]) continue;
      last[kind] = key;
      dots.push([px, py, kind]);
      if (node === 0) continue;
      edges[kind].moveTo(from, py - pitch);
      edges[kind].lineTo(px, py);
    }
    const colours = ["#8b929a", colour("blue"), colour("orange")];
    edges.forEach((path, kind) => {
      pen.strokeStyle = colours[kind] ?? ink;
      // Under one pixel a line takes the rasteriser's quick way.
      pen.lineWidth = kind === 2 ? 2.5 : 0.9 / devicePixelRatio;
      pen.globalAlpha = kind ? 1 : 0.6;
      pen.stroke(path);
    });
    const dot = (px: number, py: number, radius: number, fill: string) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.arc(px, py, radius, 0, 7);
      pen.fill();
    };
    if (dots.length < 1500) {
      for (const [px, py, kind] of dots)
        dot(px, py, Math.min(pitch / 5, 2 + kind * 0.7), colours[kind] ?? ink);
    }
    const locate = this.locator();
    pen.beginPath();
    for (let node = selected; node >= 0; node = at(parent, node)) pen.lineTo(...locate(node));
    Object.assign(pen, { strokeStyle: ink, lineWidth: 1.4 });
    pen.setLineDash([3, 3]);
    pen.stroke();
    dot(...locate(selected), 7, ink);
    dot(...locate(selected), 5, colour("gold"));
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

export const at = (array: Int32Array | Float32Array, index: number): number => array[index] ?? -1;
