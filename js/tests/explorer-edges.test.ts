import { expect, test } from "vitest";
import { colouring } from "../src/explorer/colouring";
import { Edges, levelOrder, type Placing } from "../src/explorer/edges";
import explorer from "../src/explorer/explorer";
import { Raster, type Rgba } from "../src/explorer/raster";
import { type Tree, unpack } from "../src/explorer/searches";
import type { TreeFrame } from "../src/shared/protocol";
import { show } from "./show";

const INKS = Array.from({ length: 9 }, (_, ink): Rgba => [30 * ink, 255 - 30 * ink, 0, 1]);
const WHOLE = { left: 2, top: 2, width: 56, pitch: 2.3 };
const ZOOMED = { left: -70, top: -9, width: 300, pitch: 7 };

const searches = () => (show(explorer, "comparison").model.state._trees as TreeFrame[]).map(unpack);

function inked({ pixels, width }: Raster): string[] {
  const places = Array.from({ length: pixels.length / 4 }, (_, pixel) => pixel);
  return places
    .filter((pixel) => pixels[4 * pixel + 3])
    .map((pixel) => `${pixel % width},${Math.floor(pixel / width)}`);
}

test.each([
  [[1.5, 0, 1.5, 2], "1,0 1,1"],
  [[3, 1.5, 1, 1.5], "1,1 2,1"],
  [[3, 0, 0, 3], "2,0 1,1 0,2"],
  [[-1e6, 2.5, 1e6, 2.5], "0,2 1,2 2,2 3,2"],
  [[4, -5, 4, 9], "3,0 3,1 3,2"],
  [[-3, 0, -3, 3], ""],
])("the line %j inks only the pixels on its way", ([x0 = 0, y0 = 0, x1 = 0, y1 = 0], pixels) => {
  const raster = new Raster(4, 3, INKS);
  raster.add(0, 1, x0, y0, x1, y1);
  raster.paint();
  expect(inked(raster).join(" ")).toBe(pixels);
});

test("level order goes by depth, and then from left to right", () => {
  for (const { parent, depth, x } of searches()) {
    const sorted = parent
      .map((_, node) => node)
      .sort((a, b) => Number(depth[a]) - Number(depth[b]) || Number(x[a]) - Number(x[b]));
    expect(levelOrder(parent)).toEqual(sorted);
  }
});

test.each([0, 1])("the picture of search %i does not depend on the way to it", (search) => {
  const trees = searches();
  const tree = trees[search] as Tree;
  const end = Math.max(...trees.map(({ frontier }) => frontier.length - 1));
  const [state, home] = [colouring("state", trees, search), colouring("home", trees, search)];
  const edges = () => new Edges(tree, levelOrder(tree.parent));
  const [kept, seen] = [edges(), new Set<string>()];
  function check(time: number, inking: typeof state, placing: Placing): void {
    const [before, fresh] = [kept, edges()].map((each) => {
      each.arrange(60, 40, INKS, placing);
      // A clear pixel may have any colour.
      return each
        .pixelsAt(time, inking)
        .map((byte, at, all) => (all[at | 3] ? byte : 0))
        .join();
    });
    expect(before === fresh, `at time ${time}`).toBe(true);
    seen.add(String(fresh));
  }
  for (const time of [end, 0, 1, 2, 3, 2, end >> 1, 5, end]) check(time, state, WHOLE);
  for (const time of [end, 3, end]) check(time, home, WHOLE);
  for (const time of [4, end, 2]) check(time, state, ZOOMED);
  expect(seen.size).toBeGreaterThan(8);
});
