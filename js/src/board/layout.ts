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
  /** This is the width over the height that the board needs, unless it is given more room. */
  shape: number;
  /** `depth` is the height of a column, and `fan` is how much of a covered card shows. */
  depth: number;
  fan: number;
  places: Record<string, Point>;
}

export interface Room {
  /** A narrow board is taller, so that a finger can pick out a covered card. */
  isNarrow?: boolean;
  isLeftHanded?: boolean;
  /** This is the width over the height that the style sheet has given the board. */
  shape?: number | undefined;
  /** The board may be this wide on the screen. */
  pixels?: number | undefined;
}

const LEAST_DEPTH = 500;
/** The columns' numbers stop shrinking with the cards, and need this many pixels. */
const LABEL_PIXELS = 13;
const FAN = { least: 38, most: 100 };
/** A column has room for this many covered cards before it closes up, by so many at a time. */
const [COVERED, CLOSING] = [9.5, 3];
const STACKED = { count: 4, pitch: 166 };
const STACK_HEIGHT = (STACKED.count - 1) * STACKED.pitch + CARD.height;

/** The layout depends on the room and not on the cards, so that a move shifts no other column. */
export function layOut(piles: Piles, room: Room = {}): Layout {
  const above = withRowAbove(piles, room);
  const { shape = above.shape } = room;
  const beside = shape > 1.1 * above.shape ? withStacksBeside(piles, room, shape) : above;
  // A board that is fewer units wide has larger cards.
  const { width, height, top, places } = beside.width < above.width ? beside : above;
  const depth = height - top;
  const fan = Math.min(Math.max((depth - CARD.height) / COVERED, FAN.least), FAN.most);
  return { width, height, shape: above.shape, depth, fan, places };
}

function withRowAbove(piles: Piles, { isNarrow, isLeftHanded, shape, pixels = Infinity }: Room) {
  const { columns, cells, homes } = rows(piles);
  const [gap, depth] = isNarrow ? [7, 680] : [16, LEAST_DEPTH];
  const twoRows = isNarrow && cells.length + 4 > Math.max(columns.length, 8);
  const upper = twoRows ? cells.length : cells.length + 4;
  const slots = Math.max(columns.length, upper, isNarrow ? 6 : 8);
  const pitch = CARD.width + gap;
  const label = Math.ceil((LABEL_PIXELS * slots * pitch) / pixels);
  const rowHeight = CARD.height + Math.max(isNarrow ? 36 : 28, label);
  const top = twoRows ? 2 * rowHeight - 14 : rowHeight;
  const least = { width: slots * pitch - gap, height: top + depth };
  // In a low room, the columns get shorter before the cards get smaller.
  const { width, height } = grown(shape ? { ...least, height: top + LEAST_DEPTH } : least, shape);
  // The top row closes up a little, to set the cells apart from the foundations.
  const tight = CARD.width + (twoRows ? gap : gap * 0.55);
  const margin = (width - least.width) / 2;
  const atEdge = (names: string[], isLeft: boolean | undefined, y: number) => {
    const x = isLeft ? margin : width - margin - CARD.width - (names.length - 1) * tight;
    return inRow(names, x, y, tight);
  };
  const places = {
    ...atEdge(cells, !isLeftHanded, top - rowHeight),
    ...atEdge(homes, isLeftHanded, 0),
    ...inRow(columns, margin + ((slots - columns.length) / 2) * pitch, top, pitch),
  };
  return { width, height, top, places, shape: least.width / least.height };
}

/** Where the room is low and wide, the columns get all its height. */
function withStacksBeside(piles: Piles, { isLeftHanded }: Room, shape: number) {
  const { columns, cells, homes } = rows(piles);
  const [pitch, apart] = [CARD.width + 7, 20];
  const stacks = Math.ceil(cells.length / STACKED.count);
  const slots = columns.length + stacks + 1;
  const least = { width: slots * pitch + 2 * apart, height: STACK_HEIGHT };
  const { width, height } = grown(least, shape);
  const spread = Math.min(pitch + (width - least.width) / slots, CARD.width + 24);
  const margin = (width - slots * spread - 2 * apart + spread - CARD.width) / 2;
  const [before, after] = isLeftHanded ? [1, stacks] : [stacks, 1];
  const [first, last] = [margin, width - margin - CARD.width - (after - 1) * spread];
  const stacked = (names: string[], x: number) =>
    names.map((name, i) => [
      name,
      { x: x + Math.floor(i / STACKED.count) * spread, y: (i % STACKED.count) * STACKED.pitch },
    ]);
  const places: Layout["places"] = {
    ...Object.fromEntries(stacked(cells, isLeftHanded ? last : first)),
    ...Object.fromEntries(stacked(homes, isLeftHanded ? first : last)),
    ...inRow(columns, margin + before * spread + apart, 0, spread),
  };
  return { width, height, top: 0, places };
}

/** Return the smallest size of this shape that holds `least`. */
function grown(least: { width: number; height: number }, shape: number | undefined) {
  // The browser rounds sizes, which is no room.
  if (!shape || Math.abs((shape * least.height) / least.width - 1) < 0.005) return least;
  const width = Math.max(least.width, least.height * shape);
  return { width, height: Math.max(least.height, width / shape) };
}

function inRow(names: string[], x: number, y: number, pitch: number): Layout["places"] {
  return Object.fromEntries(names.map((name, i) => [name, { x: x + i * pitch, y }]));
}

/** Return how far down its pile a card lies. Long columns overlap more, so the board never grows. */
export function offset({ depth, fan }: Layout, pile: string, index: number, size: number): number {
  if (!isColumn(pile) || index <= 0) return 0;
  const [room, covered] = [depth - CARD.height, size - 1];
  const excess = covered - Math.floor(room / fan);
  if (excess <= 0) return index * fan;
  // While the strips are wide, a column leaves room for more, so that it shifts less often.
  const inSteps = room / (covered - excess + CLOSING * Math.ceil(excess / CLOSING));
  return index * Math.max(inSteps, Math.min(FAN.least, room / covered));
}
