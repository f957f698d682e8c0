/** A search tree is drawn on a canvas, and can be zoomed and panned. */

import { h } from "../shared/dom";
import type { Colouring } from "./colouring";
import { Edges, levelOrder } from "./edges";
import type { Rgba } from "./raster";
import { at, rangeOf, type Tree } from "./searches";
import { Viewport } from "./viewport";

/** Zooming spreads the depths out until they are this many pixels apart. */
const MAX_PITCH = 46;
const MAX_DOTS = 1500;
/** This is the largest radius of a node's dot. */
const DOT = 2.7;
/** This is the opacity of the edges to nodes that have no value. */
const FAINT = 0.8;

/** Clear a canvas and size it to its box. Return a pen that draws in CSS pixels, and the theme's colours. */
export function prepare(canvas: HTMLCanvasElement) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const [across, down] = [width, height].map((size) => Math.floor(size * devicePixelRatio)) as [
    number,
    number,
  ];
  // Setting a size, even the same one, makes the browser lay out the page.
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.restore();
  pen.save();
  pen.clearRect(0, 0, across, down);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (name: string) => (name.startsWith("--") ? style.getPropertyValue(name) : name);
  return { pen, width, height, colour, ink: style.color };
}

/** A pen gives any plain colour back as #rrggbb. */
function rgba(pen: CanvasRenderingContext2D, colour: string, opacity: number): Rgba {
  pen.fillStyle = colour;
  const value = Number.parseInt(pen.fillStyle.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255, opacity];
}

export class TreeView {
  readonly canvas = h("canvas", { class: "fc-tree", role: "img", "aria-label": "The search tree" });
  private readonly levels: number;
  /** These are the nodes by depth, and within a depth from left to right. */
  private readonly order: Int32Array;
  /** These are the solution's nodes below the root. */
  private readonly solution: number[] = [];
  private readonly edges: Edges;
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
    const { depth, parent, solution } = tree;
    this.levels = Math.max(rangeOf(depth)[1], 1);
    this.order = levelOrder(parent);
    for (let node = tree.furthest; node > 0 && solution[node]; node = at(parent, node))
      this.solution.push(node);
    this.edges = new Edges(tree, this.order);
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
    const { parent, made } = this.tree;
    const inks = this.colouring.inks.map(colour);
    const [locate, pitch] = [this.locator(), this.viewport.box.size.y / this.levels];
    this.drawEdges(pen, inks);
    pen.beginPath();
    for (const node of this.solution) {
      if (at(made, node) > time) continue;
      pen.moveTo(...locate(at(parent, node)));
      pen.lineTo(...locate(node));
    }
    Object.assign(pen, { strokeStyle: colour("--fc-orange"), lineWidth: 2.5 });
    pen.stroke();
    const dot = (px: number, py: number, radius: number, fill: string) => {
      pen.fillStyle = fill;
      pen.beginPath();
      pen.arc(px, py, radius, 0, 7);
      pen.fill();
    };
    for (const [node, index] of this.dots(width, height))
      dot(...locate(node), Math.min(pitch / 3, DOT), inks[index] as string);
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

  private drawEdges(pen: CanvasRenderingContext2D, inks: string[]): void {
    const [{ width, height }, { left, top, size }] = [this.canvas, this.viewport.box];
    if (!width || !height) return;
    const scale = devicePixelRatio;
    const colours = inks.map((ink, index) => rgba(pen, ink, index ? 1 : FAINT));
    this.edges.arrange(width, height, colours, {
      left: left * scale,
      top: top * scale,
      width: size.x * scale,
      pitch: (size.y * scale) / this.levels,
    });
    const pixels = this.edges.pixelsAt(this.time, this.colouring);
    pen.putImageData(new ImageData(pixels, width, height), 0, 0);
  }

  /** Return the nodes in sight that can be told apart, with their inks, or none if they are many. */
  private dots(width: number, height: number): [node: number, ink: number][] {
    const { order, time, levels } = this;
    const [{ made, solution, x, depth }, { left, top, size }] = [this.tree, this.viewport.box];
    const dots: [number, number][] = [];
    const lastOfInk: number[] = [];
    for (let index = 0; index < order.length; index++) {
      const node = order[index] as number;
      const px = left + (x[node] as number) * size.x;
      const py = top + ((depth[node] as number) * size.y) / levels;
      if (py > height + DOT) break;
      if ((made[node] as number) > time || py < -DOT || px < -DOT || px > width + DOT) continue;
      const ink = this.colouring.inkOf(node, time);
      const pixel = Math.floor(py) * 1e5 + Math.floor(px);
      if (!solution[node] && pixel === lastOfInk[ink]) continue;
      lastOfInk[ink] = pixel;
      if (dots.push([node, ink]) >= MAX_DOTS) return [];
    }
    return dots;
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
