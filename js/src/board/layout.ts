/** A layout says where things lie, in units in which a card is 100 wide. The board scales as a whole. */

import type { Piles } from "../shared/protocol";
import { isColumn, rows } from "./piles";

export const CARD = { width: 100, height: 140 };

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** `depth` is the height of a column, and `fan` is how much of a covered card shows. */
  depth: number;
  fan: number;
  places: Record<string, Point>;
}

/** A narrow board is taller, so that a finger can pick out a covered card. */
export function layOut(piles: Piles, narrow: boolean): Layout {
  const { columns, cells, homes } = rows(piles);
  const [gap, fan, depth] = narrow ? [7, 44, 680] : [16, 38, 500];
  const twoRows = narrow && cells.length + 4 > Math.max(columns.length, 8);
  const slots = Math.max(columns.length, twoRows ? cells.length : cells.length + 4, narrow ? 6 : 8);
  const pitch = CARD.width + gap;
  const width = slots * pitch - gap;
  const rowHeight = CARD.height + (narrow ? 36 : 28);
  const top = twoRows ? 2 * rowHeight - 14 : rowHeight;
  // The top row closes up a little, to set the cells apart from the foundations.
  const tight = twoRows ? pitch : CARD.width + gap * 0.55;
  const places: Record<string, Point> = {};
  cells.forEach((name, i) => {
    places[name] = { x: i * tight, y: top - rowHeight };
  });
  homes.forEach((name, i) => {
    places[name] = { x: width - CARD.width - (3 - i) * tight, y: 0 };
  });
  columns.forEach((name, i) => {
    places[name] = { x: ((slots - columns.length) / 2 + i) * pitch, y: top };
  });
  return { width, height: top + depth, depth, fan, places };
}

/** Return how far down its pile a card lies. Long columns overlap more, so the board never grows. */
export function offset(layout: Layout, pile: string, index: number, size: number): number {
  if (!isColumn(pile) || index <= 0) return 0;
  return index * Math.min(layout.fan, (layout.depth - CARD.height) / (size - 1));
}
