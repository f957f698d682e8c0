import { expect, test } from "vitest";
import { arrowPath } from "./arrow";

test("an arrow has only real numbers, however short it is", () => {
  for (const x of [-500, -1, 0, 0.001, 34, 500]) {
    for (const y of [-500, 0, 1]) {
      expect(arrowPath({ x: 0, y: 0 }, { x, y })).toMatch(/^(M[-\d. L]+Z)?$/);
    }
  }
});
