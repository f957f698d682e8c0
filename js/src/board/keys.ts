/** These keys handle cards. Two pile keys make a move, as in standard notation. */

import type { Piles } from "../shared/protocol";
import { CARD, type Layout } from "./layout";
import { isColumn, rows } from "./piles";
import type { Selection } from "./selection";

const CELL_KEYS = "qwertyuiop";
const COLUMN_KEYS = "1234567890";

export type KeyPress = Pick<KeyboardEvent, "key" | "code">;

/** Return the key of a column or a cell. A foundation has none. */
export function keyOf(piles: Piles, pile: string): string {
  const { columns, cells } = rows(piles);
  return COLUMN_KEYS[columns.indexOf(pile)] ?? CELL_KEYS[cells.indexOf(pile)] ?? "";
}

/** Return the key in lower case. Some layouts need Shift for digits, so those go by their place. */
export function keyName({ key, code }: KeyPress): string {
  return /^Digit(\d)$/.exec(code)?.[1] ?? key.toLowerCase();
}

/** Return what a key does to the selection, or undefined if it means nothing on the board. */
export function boardAction(
  selection: Selection,
  layout: Layout,
  key: string,
): (() => void) | undefined {
  const piles = selection.owner.piles();
  const pile = key && Object.keys(piles).find((name) => keyOf(piles, name) === key);
  if (pile) return () => selection.choose(pile, true);
  if (key.startsWith("arrow")) return () => moveCursor(selection, layout, key.slice(5));
  const chooseAtCursor = () => selection.cursor && selection.choose(selection.cursor, false);
  const sendHome = () => {
    if (!selection.held) chooseAtCursor();
    selection.putOn("h");
  };
  return new Map<string, () => void>([
    [" ", () => (selection.cursor ? chooseAtCursor() : moveCursor(selection, layout, ""))],
    ["enter", sendHome],
    ["escape", () => selection.putDown()],
  ]).get(key);
}

/** The cursor goes by where the piles lie, which differs from layout to layout. */
function moveCursor(selection: Selection, { places, depth }: Layout, direction: string): void {
  const at = selection.cursor ?? selection.source;
  const boxes = Object.entries(places).map(([pile, { x, y }]) => ({
    pile,
    x,
    top: y,
    bottom: y + (isColumn(pile) ? depth : CARD.height),
  }));
  const from = boxes.find(({ pile }) => pile === at);
  if (!from) {
    selection.cursor = "1";
    return;
  }
  const sign = direction === "left" || direction === "up" ? -1 : 1;
  const isAcross = direction === "left" || direction === "right";
  const ranked = boxes.flatMap(({ pile, x, top, bottom }) => {
    const [across, down] = [sign * (x - from.x), sign * (top - from.top)];
    const isLevel = top < from.bottom && bottom > from.top;
    if (!isAcross) return !isLevel && down > 0 ? { pile, by: [down, Math.abs(across)] } : [];
    // At the end of a row it goes round.
    return isLevel && across ? { pile, by: [Number(across < 0), across, Math.abs(down)] } : [];
  });
  ranked.sort((a, b) => a.by.map((value, i) => value - (b.by[i] ?? 0)).find(Boolean) ?? 0);
  selection.cursor = ranked[0]?.pile ?? from.pile;
}
