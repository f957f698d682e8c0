import { expect, test, vi } from "vitest";
import { colouring } from "../src/explorer/colouring";
import explorer from "../src/explorer/explorer";
import { type Tree, unpack } from "../src/explorer/searches";
import { SEND_EVERY_MS } from "../src/explorer/shared-time";
import { Speed } from "../src/explorer/speed";
import { Viewport } from "../src/explorer/viewport";
import { PATIENCE_MS } from "../src/shared/connection";
import type { TreeFrame } from "../src/shared/protocol";
import { show } from "./show";

const treesOf = (state: Record<string, unknown>) => (state._trees as TreeFrame[]).map(unpack);

test("keys walk the tree and the time, and tell Python", () => {
  const { model, keys } = show(explorer, "explorer");
  const [[tree], end] = [treesOf(model.state), Number(model.state.time)];
  keys("ArrowDown");
  expect(tree?.parent[Number(model.state.selected)]).toBe(0);
  keys("ArrowUp", "[", "[", "]");
  vi.advanceTimersByTime(SEND_EVERY_MS);
  expect([model.state.selected, model.state.time]).toEqual([0, end - 1]);
  keys("End");
  expect(model.state.selected).toBe(tree?.furthest);
  expect(model.save_changes).toHaveBeenCalled();
});

test("a moving time is sent now and then, and an echo does not set it back", () => {
  const { model, keys } = show(explorer, "explorer");
  const end = Number(model.state.time);
  keys("[", "[", "[");
  expect([model.state.time, model.save_changes.mock.calls.length]).toEqual([end - 1, 1]);
  model.set("time", end - 1);
  keys("[");
  vi.advanceTimersByTime(SEND_EVERY_MS);
  expect([model.state.time, model.save_changes.mock.calls.length]).toEqual([end - 4, 2]);
});

test("the time is sent as soon as the focus leaves", () => {
  const { model, keys, root } = show(explorer, "explorer");
  const end = Number(model.state.time);
  keys("[", "[");
  root.dispatchEvent(new Event("focusout"));
  expect(model.state.time).toBe(end - 2);
});

test("the cards of the last node do not pass for those of the next", () => {
  const view = show(explorer, "explorer");
  view.click("Go to the win");
  vi.advanceTimersByTime(PATIENCE_MS);
  expect(view.text(".fc-stale .fc-waiting")).toContain("busy or gone");
});

test("S goes from where two searches part to the same position in the other", () => {
  const { model, click, press } = show(explorer, "comparison");
  const [node = -1] = (model.state._comparison as { parting: number[] }).parting;
  click("Go to where they part");
  expect([model.state.active, model.state.selected]).toEqual([0, node]);
  press("s");
  expect([model.state.active, model.state.selected]).toEqual([
    1,
    treesOf(model.state)[0]?.twin[node],
  ]);
});

test("S stays on a node whose position the other search does not have", () => {
  const { model, press } = show(explorer, "comparison");
  const trees = treesOf(model.state);
  const search = trees.findIndex(({ twin }) => twin.includes(-1));
  const node = trees[search]?.twin.indexOf(-1);
  model.set("active", search);
  model.set("selected", node);
  press("s");
  expect([model.state.active, model.state.selected]).toEqual([search, node]);
});

test("at the automatic speed each search takes some seconds, and a chosen speed holds for both", () => {
  const speed = new Speed([6400, 80]);
  expect([0, 79, 80, 6399, 6400].map((time) => speed.at(time))).toEqual([10, 10, 790, 790, 10]);
  speed.element.value = "30";
  expect([0, 80].map((time) => speed.at(time))).toEqual([30, 30]);
});

test("a replay goes at the chosen speed", () => {
  const { model, press, all } = show(explorer, "comparison");
  (all(".fc-time-row select")[0] as HTMLSelectElement).value = "3";
  press(" ");
  vi.advanceTimersByTime(2100);
  expect(model.state.time).toBe(6);
});

test("the nodes in the ink of the waiting are as many as the frontier, at every time", () => {
  const { model, text } = show(explorer, "beam");
  const [tree] = treesOf(model.state) as [Tree];
  const { inkOf } = colouring("state", [tree], 0);
  const counts = tree.frontier.map(
    (_, time) => tree.made.filter((made, node) => made <= time && inkOf(node, time) === 0).length,
  );
  expect(counts).toEqual(tree.frontier);
  expect(text(".fc-legend span")).toContain("Waiting Dropped");
});

/** The drawing is 400 by 200 pixels within its margins, and grows to a height of 600. */
function viewport() {
  const canvas = document.createElement("canvas");
  Object.defineProperties(canvas, { clientWidth: { value: 428 }, clientHeight: { value: 228 } });
  return new Viewport(canvas, { zoom: 16, height: 600 }, () => {});
}

test("a zoom keeps its point in place, even when the height has stopped growing", () => {
  const view = viewport();
  for (const zoom of [2, 4, 8, 16, 16]) {
    view.zoomBy(2, [114, 64]);
    const { left, top, size } = view.box;
    expect(size).toEqual({ x: 400 * zoom, y: Math.min(200 * zoom, 600) });
    expect([left + size.x / 4, top + size.y / 4]).toEqual([114, 64]);
  }
  view.zoomBy(0);
  expect(view.box).toEqual({ left: 14, top: 14, size: { x: 400, y: 200 } });
});

test("a point is brought to the middle, as far as the drawing reaches", () => {
  const view = viewport();
  view.zoomBy(8, [14, 14]);
  view.reveal([100, 100]);
  expect(view.box).toMatchObject({ left: 14, top: 14 });
  view.reveal([1214, 614]);
  expect(view.box).toMatchObject({ left: -986, top: -386 });
});
