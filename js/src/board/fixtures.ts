/** The unit tests play on this small board, with destinations that are written out here. */

import { vi } from "vitest";
import type { Destinations, Piles } from "../shared/protocol";
import { Selection } from "./selection";

export const HOMES: Piles = { hC: [], hD: [], hH: [], hS: [] };
export const PILES: Piles = {
  1: ["KC", "9S", "8H"],
  2: ["TD"],
  3: ["9C"],
  4: [],
  a: ["AH"],
  b: [],
  ...HOMES,
};
export const DESTINATIONS: Destinations = {
  targets: { "8H": ["3", "4", "b"], "9S": ["2", "4"], TD: ["4", "b"], "9C": ["2"], AH: ["h"] },
  refusals: { "8H": { a: "That cell is full.", h: "Not yet." } },
  fixed: { KC: "It is covered." },
  fits: { 1: { 2: "9S", 3: "8H" } },
  obvious: { "8H": "3", "9S": "2", "9C": "2", AH: "h" },
};

export function selectionOn(piles = PILES, destinations = DESTINATIONS) {
  const heard = { onMove: vi.fn(), onRefusal: vi.fn(), announce: vi.fn() };
  const selection = new Selection({
    piles: () => piles,
    destinations: () => destinations,
    ...heard,
  });
  return { selection, ...heard };
}
