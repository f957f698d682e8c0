import { expect, test } from "vitest";
import { PILES, selectionOn } from "./fixtures";
import { pileOf } from "./piles";
import { Taps } from "./taps";

/** Each tap is a card, a time and a place across the screen. */
function tapped(taps: [string, number, number][], pointerType = "touch", setting = "touch") {
  const { selection, onMove, onRefusal } = selectionOn();
  selection.owner.doubleTap = () => setting;
  const listener = new Taps(selection);
  for (const [card, timeStamp, clientX] of taps)
    listener.tap(card, pileOf(PILES, card), { timeStamp, clientX, clientY: 0, pointerType });
  const moves = onMove.mock.calls.map(([{ card, to }]) => `${card} ${to}`);
  return { moves, held: selection.held?.card, refusal: onRefusal.mock.calls.at(-1)?.[0] };
}

const twice = (card: string, at = 0, x = 0): [string, number, number][] => [
  [card, at, x],
  [card, at + 150, x],
];

test.each([
  ["touch", "touch", ["8H 3"]],
  ["mouse", "touch", []],
  ["mouse", "obvious", ["8H 3"]],
  ["touch", "home", []],
])("a double tap by %s with the setting %s makes %j", (pointerType, setting, moves) => {
  expect(tapped(twice("8H"), pointerType, setting).moves).toEqual(moves);
  expect(tapped(twice("AH"), pointerType, setting).moves).toEqual(["AH h"]);
});

test("taps too many neither move nor take up the card underneath", () => {
  const { moves, held } = tapped([...twice("8H"), ...twice("9S", 300)]);
  expect([moves, held]).toEqual([["8H 3"], undefined]);
  expect(tapped([...twice("8H"), ...twice("9S", 700)]).moves).toEqual(["8H 3", "9S 2"]);
});

test("a double tap on a destination makes one move", () => {
  const { moves, held } = tapped([["8H", 0, 0], ...twice("9C", 900, 90)]);
  expect([moves, held]).toEqual([["8H 3"], undefined]);
});

test("a finger that slips onto the next column still means the first card", () => {
  expect(
    tapped([
      ["8H", 0, 0],
      ["TD", 150, 6],
    ]).moves,
  ).toEqual(["8H 3"]);
});

test("a slow second tap lets go, and a card with no obvious move stays", () => {
  const { moves, held } = tapped([
    ["8H", 0, 0],
    ["8H", 600, 0],
  ]);
  expect([moves, held]).toEqual([[], undefined]);
  expect(tapped(twice("TD"))).toMatchObject({ moves: [], refusal: "The 10♦ has no obvious move." });
});

test.each(["mouse", "touch"])("a double tap by %s works while another card is held", (pointer) => {
  const { moves, held } = tapped([["8H", 0, 0], ...twice("AH", 900, 90)], pointer);
  expect([moves, held]).toEqual([["AH h"], undefined]);
});
