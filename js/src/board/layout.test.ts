import { expect, test } from "vitest";
import { HOMES } from "./fixtures";
import { CARD, layOut, offset } from "./layout";
import { isColumn } from "./piles";

function emptyPiles(columns: number, cells: number) {
  const names = [..."123456789", "10"].slice(0, columns).concat([..."abcdefgklm"].slice(0, cells));
  return { ...Object.fromEntries(names.map((name) => [name, []])), ...HOMES };
}

const ROOMS = [undefined, 0.65, 1.2, 1.9].flatMap((shape) =>
  [false, true].flatMap((isNarrow) =>
    [false, true].map((isLeftHanded) => ({ shape, isNarrow, isLeftHanded })),
  ),
);

test.each(ROOMS)("no two piles overlap or leave the board: %j", (room) => {
  for (let columns = 4; columns <= 10; columns += 2) {
    for (let cells = 0; cells <= 10; cells += 2) {
      const { width, height, depth, places } = layOut(emptyPiles(columns, cells), room);
      const boxes = Object.entries(places).map(([pile, { x, y }]) => {
        return { x, y, right: x + CARD.width, bottom: y + (isColumn(pile) ? depth : CARD.height) };
      });
      const overlapping = (a: (typeof boxes)[number]) =>
        boxes.filter((b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom);
      const outside = boxes.flatMap((b) => [-b.x, -b.y, b.right - width, b.bottom - height]);
      expect(boxes.flatMap(overlapping)).toHaveLength(columns + cells + 4);
      expect(Math.max(...outside)).toBeLessThan(1e-6);
      expect(width / height).toBeCloseTo(room.shape ?? width / height, 1);
    }
  }
});

test.each(ROOMS)(
  "the foundations are on the hand's side, and the names keep their order: %j",
  (room) => {
    const { places } = layOut(emptyPiles(8, 4), room);
    const order = (...piles: string[]) =>
      piles.map((p) => (places[p]?.x ?? 0) + (places[p]?.y ?? 0));
    expect((places.hC?.x ?? 0) < (places.a?.x ?? 0)).toBe(room.isLeftHanded);
    for (const row of [order(..."abcd"), order(..."12345678")])
      expect(row).toEqual([...row].sort((a, b) => a - b));
  },
);

test("a spread column shifts only at every third card past the tenth", () => {
  const layout = layOut(emptyPiles(8, 4), { isNarrow: true, shape: 0.66 });
  const strip = (size: number) => offset(layout, "1", 1, size);
  const sizes = Array.from({ length: 17 }, (_, at) => at + 3);
  expect(strip(7)).toBe(100);
  expect(sizes.filter((size) => strip(size) !== strip(size - 1))).toEqual([11, 14, 17]);
});

test("a long column closes up, and a cell does not fan out", () => {
  const layout = layOut(emptyPiles(8, 4));
  expect(offset(layout, "1", 2, 3)).toBe(2 * layout.fan);
  expect(offset(layout, "1", 19, 20) + CARD.height).toBeCloseTo(layout.depth);
  expect(offset(layout, "hC", 5, 6)).toBe(0);
});
