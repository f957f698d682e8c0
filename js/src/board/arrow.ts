/** An arrow points out a move. */

import type { Point } from "./layout";

/** Return the outline of a curved arrow that widens toward its head. */
export function arrowPath(from: Point, to: Point): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (!dx && !dy) return "";
  const bend = dx < 0 ? -0.18 : 0.18;
  const control = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  const neck = 1 - Math.min(34 / Math.hypot(dx, dy), 0.5);
  const beside = (t: number, distance: number): string => {
    const along = (axis: "x" | "y") =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis];
    const slope = (axis: "x" | "y") =>
      (1 - t) * (control[axis] - from[axis]) + t * (to[axis] - control[axis]);
    const scale = distance / Math.hypot(slope("x"), slope("y"));
    const [x, y] = [along("x") - slope("y") * scale, along("y") + slope("x") * scale];
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  const edge = (side: number) =>
    Array.from({ length: 25 }, (_, i) => beside((neck * i) / 24, side * (3 + i / 5)));
  const head = [beside(neck, 20), beside(1, 0), beside(neck, -20)];
  return `M${[...edge(1), ...head, ...edge(-1).reverse()].join("L")}Z`;
}
