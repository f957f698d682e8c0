import { expect, test } from "vitest";
import { HOMES, PILES, selectionOn } from "./fixtures";
import { boardAction, keyName, keyOf } from "./keys";
import { layOut } from "./layout";

function press(...keys: string[]) {
  const made = selectionOn();
  for (const key of keys) boardAction(made.selection, layOut(PILES), key)?.();
  return made;
}

test.each([
  [["1", "w"], { card: "8H", to: "b" }],
  [["1", "2"], { card: "9S", to: "2" }],
  [["1", "1", "4"], { card: "9S", to: "4" }],
  [["q", "enter"], { card: "AH", to: "h" }],
  [[" ", " ", "arrowright", "arrowright", " "], { card: "8H", to: "3" }],
  [[" ", "arrowup", "arrowleft", "enter"], { card: "AH", to: "h" }],
])("the keys %j make a move", (keys, move) => {
  expect(press(...keys).onMove).toHaveBeenCalledExactlyOnceWith(move);
});

test("Escape puts down, and an empty pile says that it is empty", () => {
  const { selection, onRefusal } = press("1", "escape", "4");
  expect([selection.held, onRefusal.mock.calls[0]?.[0]]).toEqual([
    null,
    "There is no card in column 4.",
  ]);
});

test("the cursor goes round at the end of a row", () => {
  expect(press(" ", "arrowleft").selection.cursor).toBe("4");
});

test.each([
  [{ isLeftHanded: true }, "up", "hH"],
  [{ isLeftHanded: true }, "up right right", "a"],
  [{ shape: 1.9 }, "left", "a"],
  [{ shape: 1.9 }, "left down", "b"],
  [{ shape: 1.9 }, "left down right", "1"],
  [{ shape: 1.9, isLeftHanded: true }, "left down down", "hH"],
])("in the room %j, the arrows %s lead to %s", (room, arrows, pile) => {
  const { selection } = selectionOn();
  for (const key of [" ", ...arrows.split(" ").map((way) => `arrow${way}`)])
    boardAction(selection, layOut(PILES, room), key)?.();
  expect(selection.cursor).toBe(pile);
});

test.each(["5", "e", "x", "", "f1"])("the key %j means nothing on this board", (key) => {
  expect(boardAction(selectionOn().selection, layOut(PILES), key)).toBeUndefined();
});

test("the tenth column and the cells past the seventh have keys", () => {
  const names = [..."123456789", "10", ..."abcdefgklm"];
  const piles = { ...Object.fromEntries(names.map((name) => [name, []])), ...HOMES };
  expect([...names, "hC"].map((name) => keyOf(piles, name)).join("")).toBe("1234567890qwertyuiop");
});

test("a digit is known by its place, and a letter in either case", () => {
  expect([keyName({ key: "&", code: "Digit1" }), keyName({ key: "Q", code: "KeyA" })]).toEqual([
    "1",
    "q",
  ]);
});
