/** The keyboard. Two pile keys make a move, as in standard notation. */

import { CELL_KEYS, COLUMN_KEYS } from "./board";
import { ask, collect, gesture, liftable, pickUp, putOn, refuse } from "./hand";
import { isColumn, pileName, pileOf, rows } from "./piles";
import type { State } from "./state";

/** Returns whether the key means something to the table. */
export function onKey(state: State, event: KeyboardEvent): boolean {
  const action = actionOf(state, event);
  if (!action) return false;
  state.root.classList.add("fc-keyboard");
  gesture(state, action);
  return true;
}

function actionOf(state: State, event: KeyboardEvent): (() => void) | undefined {
  // Some layouts need Shift for the digits, so go by the key's place.
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
  if (event.altKey) return;
  if (key === "z") return () => ask(state, { do: event.shiftKey ? "redo" : "undo" });
  if (event.ctrlKey || event.metaKey) return;
  const { columns, cells } = rows(state.piles);
  const pile =
    key.length === 1 && (columns[COLUMN_KEYS.indexOf(key)] ?? cells[CELL_KEYS.indexOf(key)]);
  if (pile) return () => choose(state, pile, true);
  if (key.startsWith("arrow")) return () => steer(state, key.slice(5));
  return new Map<string, () => void>([
    [" ", () => (state.cursor ? choose(state, state.cursor, false) : steer(state, ""))],
    ["enter", () => sendHome(state)],
    ["h", () => hint(state)],
    ["c", () => collect(state)],
    ["escape", () => putDown(state)],
  ]).get(key);
}

/** Asking again when the hint is to undo takes its offer. */
function hint(state: State): void {
  const count = state.frame.hint?.undos;
  ask(state, count ? { do: "undo", count } : { do: "hint" });
}

function putDown(state: State): void {
  if (state.held) state.announce("Put down.");
  state.held = null;
}

/** Pick up from a pile, take one more card of it, or put what is held on it. */
function choose(state: State, pile: string, wraps: boolean): void {
  const cards = liftable(state, pile);
  if (state.cursor) state.cursor = pile;
  if (!state.held) {
    const top = state.piles[pile]?.at(-1);
    if (top) pickUp(state, top, true);
    else refuse(state, `There is no card in ${pileName(pile)}.`);
  } else if (pileOf(state.piles, state.held.card) !== pile) {
    putOn(state, pile);
  } else {
    const next = cards[cards.indexOf(state.held.card) + 1];
    if (next) pickUp(state, next);
    else if (wraps && cards[1] && cards[0]) pickUp(state, cards[0], true);
    else putDown(state);
  }
}

function sendHome(state: State): void {
  if (!state.held && state.frame.canFinish) collect(state);
  else if (!state.held && state.cursor) choose(state, state.cursor, false);
  putOn(state, "h");
}

function steer(state: State, direction: string): void {
  const { columns, cells, homes } = rows(state.piles);
  const [upper, { places }] = [[...cells, ...homes], state.board.layout];
  const at = state.cursor ?? (state.held ? pileOf(state.piles, state.held.card) : null);
  if (!at) {
    state.cursor = "1";
  } else if (direction === "left" || direction === "right") {
    const row = isColumn(at) ? columns : upper;
    const index = row.indexOf(at) + (direction === "left" ? -1 : 1);
    state.cursor = row.at(index % row.length) ?? at;
  } else {
    const away = (pile: string) => Math.abs((places[pile]?.x ?? 0) - (places[at]?.x ?? 0));
    const row = { up: upper, down: columns }[direction] ?? [at];
    state.cursor = row.includes(at) ? at : row.reduce((a, b) => (away(b) < away(a) ? b : a));
  }
}
