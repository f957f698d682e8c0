import { expect, test } from "vitest";
import { HOMES } from "./fixtures";
import { CARD, layOut, offset } from "./layout";

function emptyPiles(columns: number, cells: number) {
  const names = [..."123456789", "10"].slice(0, columns).concat([..."abcdefgklm"].slice(0, cells));
  return { ...Object.fromEntries(names.map((name) => [name, []])), ...HOMES };
}

test.each([false, true])("no two piles overlap or leave the board (narrow: %s)", (narrow) => {
  for (let columns = 4; columns <= 10; columns++) {
    for (let cells = 0; cells <= 10; cells++) {
      const { width, height, places } = layOut(emptyPiles(columns, cells), narrow);
      const spots = Object.values(places);
      expect(spots).toHaveLength(columns + cells + 4);
      for (const spot of spots) {
        const touches = ({ x, y }: typeof spot) =>
          Math.abs(x - spot.x) < CARD.width && Math.abs(y - spot.y) < CARD.height;
        expect(spots.filter(touches)).toEqual([spot]);
        expect(Math.min(spot.x, spot.y)).toBeGreaterThanOrEqual(0);
        expect(
          Math.max(spot.x + CARD.width - width, spot.y + CARD.height - height),
        ).toBeLessThanOrEqual(0);
      }
    }
  }
});

test("a long column closes up, and a cell does not fan out", () => {
  const layout = layOut(emptyPiles(8, 4), false);
  expect(offset(layout, "1", 2, 3)).toBe(2 * layout.fan);
  expect(offset(layout, "1", 19, 20) + CARD.height).toBeCloseTo(layout.depth);
  expect(offset(layout, "hC", 5, 6)).toBe(0);
});
