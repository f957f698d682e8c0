import { expect, test } from "vitest";
import { PILES, selectionOn } from "./fixtures";

test("a card is held with those on it, and its destinations are marked", () => {
  const { selection, announce } = selectionOn();
  selection.pickUp("9S");
  expect([selection.cards, Object.keys(selection.targets)]).toEqual([
    ["9S", "8H"],
    ["2", "4"],
  ]);
  expect(announce).toHaveBeenCalledWith(
    "Holding 9 of spades, 2 cards. Goes to column 2, column 4.",
  );
});

test("a fixed card is refused with its reason", () => {
  const { selection, onRefusal } = selectionOn();
  selection.pickUp("KC");
  expect([selection.held, onRefusal.mock.calls]).toEqual([null, [["It is covered.", "KC"]]]);
});

test.each([
  ["3", [[{ card: "8H", to: "3" }]], []],
  ["a", [], [["That cell is full.", "8H"]]],
  ["hH", [], [["Not yet.", "8H"]]],
  ["1", [], []],
])("putting a card on %s lets go of it", (pile, moves, refusals) => {
  const { selection, onMove, onRefusal } = selectionOn();
  selection.pickUp("8H");
  selection.putOn(pile);
  expect([selection.held, onMove.mock.calls, onRefusal.mock.calls]).toEqual([
    null,
    moves,
    refusals,
  ]);
});

test("a column that was chosen as a whole gives as much of its run as fits", () => {
  const { selection, onMove } = selectionOn();
  selection.choose("1", true);
  expect(Object.keys(selection.targets)).toEqual(["2", "3", "4", "b"]);
  selection.choose("2", true);
  expect(onMove).toHaveBeenCalledExactlyOnceWith({ card: "9S", to: "2" });
});

test.each([
  [true, ["8H", "9S", "8H"]],
  [false, ["8H", "9S", undefined]],
])("choosing a column again holds one more card (wrapping: %s)", (wraps, cards) => {
  const { selection } = selectionOn();
  const held = cards.map(() => {
    selection.choose("1", wraps);
    return selection.held?.card;
  });
  expect(held).toEqual(cards);
});

test("the owner's outlooks come with the destinations", () => {
  const { selection } = selectionOn();
  selection.owner.outlook = ({ to }) => (to === "b" ? "losing" : undefined);
  selection.pickUp("TD");
  expect(selection.targets).toEqual({ 4: "", b: "losing" });
});

test("an editor can allow moves that no game does", () => {
  const anywhere = Object.values(PILES).flatMap((cards) => cards.map((c) => [c, ["1", "2", "a"]]));
  const destinations = { targets: Object.fromEntries(anywhere), refusals: {}, fixed: {}, fits: {} };
  const { selection, onMove } = selectionOn(PILES, destinations);
  selection.pickUp("KC");
  selection.putOn("2");
  expect(onMove).toHaveBeenCalledExactlyOnceWith({ card: "KC", to: "2" });
});
