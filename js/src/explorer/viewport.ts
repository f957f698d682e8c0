/** A viewport pans and zooms a drawing on a canvas, by mouse, wheel and fingers. */

import { pointers, select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom } from "d3-zoom";
import "../../licences/d3.js";

const MARGIN = 14;
const CLICK_DISTANCE = 6;
const DOUBLINGS_PER_PIXEL = Math.log2(1.003);

type Point = [x: number, y: number];

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export class Viewport {
  private readonly behaviour = zoom<HTMLCanvasElement, unknown>();
  private transform = new ZoomTransform(1, MARGIN, MARGIN);
  /** d3 has one scale for both axes, but the height stops growing, so the top is kept here. */
  private top = MARGIN;
  /** A zoom keeps the drawing in place at this height of the canvas. */
  private pivot = 0;

  /** The drawing grows to at most `limits.zoom` times its width, and `limits.height` pixels. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly limits: { zoom: number; height: number },
    changed: (isByHand: boolean) => void,
  ) {
    const keepInSight = ({ k, x, y }: ZoomTransform) =>
      new ZoomTransform(k, clamp(x, canvas.clientWidth - MARGIN - this.size(k).x, MARGIN), y);
    select(canvas).call(this.behaviour.transform, this.transform);
    this.behaviour
      .scaleExtent([1, limits.zoom])
      .constrain(keepInSight)
      .clickDistance(CLICK_DISTANCE)
      .wheelDelta(({ deltaY }) => -deltaY * DOUBLINGS_PER_PIXEL)
      .filter((event) => this.takes(event))
      .on("zoom", (event) => {
        this.follow(event);
        changed(Boolean(event.sourceEvent));
      });
    select(canvas).call(this.behaviour).on("dblclick.zoom", null);
    // At the end of the range d3 lets the wheel go, and the page would jump.
    const holdWheel = (event: WheelEvent) => this.takes(event) && event.preventDefault();
    canvas.addEventListener("wheel", holdWheel, { passive: false });
  }

  /** This is where the whole drawing lies, in the canvas's pixels. */
  get box() {
    return { left: this.transform.x, top: this.top, size: this.size(this.transform.k) };
  }

  zoomBy(factor: number, about?: Point): void {
    this.pivot = about?.[1] ?? this.canvas.clientHeight / 2;
    this.behaviour.scaleBy(select(this.canvas), factor, about);
  }

  /** Bring a point that is out of sight to the middle. */
  reveal([x, y]: Point): void {
    const { clientWidth, clientHeight } = this.canvas;
    const shift = (at: number, size: number) =>
      at < 0 || at > size ? (size / 2 - at) / this.transform.k : 0;
    this.behaviour.translateBy(select(this.canvas), shift(x, clientWidth), shift(y, clientHeight));
  }

  /** The wheel scrolls the page until the widget has the focus, and one finger until it is zoomed. */
  private takes(event: MouseEvent | TouchEvent): boolean {
    if ("touches" in event) return event.touches.length > 1 || this.transform.k > 1;
    if (event.type !== "wheel") return event.button === 0;
    return event.ctrlKey || Boolean(this.canvas.closest(".fc-widget")?.matches(":focus-within"));
  }

  private size(k: number): { x: number; y: number } {
    const [x, y] = [this.canvas.clientWidth - 2 * MARGIN, this.canvas.clientHeight - 2 * MARGIN];
    return { x: x * k, y: Math.max(y, Math.min(y * k, this.limits.height)) };
  }

  private follow({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>): void {
    const points = sourceEvent ? pointers(sourceEvent, this.canvas) : [];
    if (points.length) this.pivot = points.reduce((sum, [, y]) => sum + y, 0) / points.length;
    const [before, after] = [this.size(this.transform.k).y, this.size(transform.k).y];
    const moved = transform.applyY(this.transform.invertY(this.pivot));
    const top = moved - (this.pivot - this.top) * (after / before || 1);
    this.top = clamp(top, this.canvas.clientHeight - MARGIN - after, MARGIN);
    this.transform = transform;
  }
}
