/** These keys handle cards. Two pile keys make a move, as in standard notation. */

import type { Piles } from "../shared/protocol";
import type { Layout } from "./layout";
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

function moveCursor(selection: Selection, { places }: Layout, direction: string): void {
  const { columns, cells, homes } = rows(selection.owner.piles());
  const [upper, at] = [[...cells, ...homes], selection.cursor ?? selection.source];
  if (!at) {
    selection.cursor = "1";
  } else if (direction === "left" || direction === "right") {
    const row = isColumn(at) ? columns : upper;
    const index = row.indexOf(at) + (direction === "left" ? -1 : 1);
    selection.cursor = row.at(index % row.length) ?? at;
  } else {
    const away = (pile: string) => Math.abs((places[pile]?.x ?? 0) - (places[at]?.x ?? 0));
    const row = { up: upper, down: columns }[direction] ?? [at];
    selection.cursor = row.includes(at) ? at : row.reduce((a, b) => (away(b) < away(a) ? b : a));
  }
}
