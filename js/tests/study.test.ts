import { expect, test, vi } from "vitest";
import study from "../src/study/study";
import { show } from "./show";

const node = expect.any(Number);
const CURRENT = ".fc-move-tree [aria-current=true]";
const READING = [
  "←→HomeEnd: Step through the line",
  "↑↓: Another variation",
  "[]: Another chapter",
];

function atFirstMove() {
  const view = show(study, "study");
  view.press("ArrowRight");
  view.model.answer();
  return view;
}

test("the buttons are enabled as the node allows", () => {
  const view = show(study, "study");
  expect(view.names(".fc-study-tools")).toEqual([
    ...["Chapters", "Analysis", "Practise", "Undo", "Redo", "Copy as text", "Help"],
  ]);
  expect(view.disabled(".fc-steps")).toEqual(["First", "Back"]);
  expect(view.disabled(".fc-edit-tools > :last-child")).toEqual(["Collect", "Promote", "Delete"]);
  view.keys("ArrowRight", "ArrowDown");
  expect(view.pileOf("JD")).toBe("a");
  expect(view.disabled(".fc-steps")).toEqual(["Forward", "Last"]);
  expect(view.disabled(".fc-edit-tools")).toEqual([]);
});

test.each([
  ["v", { do: "promote", node }],
  ["Delete", { do: "deleteNode", node }],
  ["Backspace", { do: "deleteNode", node }],
  ["m", { do: "mark", node, mark: "?" }],
  ["c", { do: "collect" }],
  ["g", { do: "practice", on: true }],
  ["Control+z", { do: "undo" }],
  ["Shift+Z", { do: "redo" }],
  ["]", { do: "select", node }],
  ["Alt+]", { do: "select", node }],
  ["1 q", { do: "playFrom", node, card: "JD", to: "a" }],
  ["d 1 q", { do: "draw", node, arrows: "JD-a", highlight: "" }],
])("the keys %s edit the study", (keys, intent) => {
  const view = atFirstMove();
  view.keys(...keys.split(" "));
  expect(view.model.sent.slice(1)).toEqual([intent]);
});

test("a mark shows, and Undo takes it back", () => {
  const view = atFirstMove();
  view.click("Mistake");
  view.model.answer();
  expect(view.text(`${CURRENT} i`)).toBe("?");
  view.click("Undo");
  view.model.answer();
  expect(view.text(`${CURRENT} i`)).toBe("!");
});

test("the comment keeps the keys until Escape, and is sent after a pause", () => {
  const view = atFirstMove();
  view.press("s");
  const field = document.activeElement as HTMLTextAreaElement;
  expect([field.value, view.press("m")]).toEqual(["Frees a card.", false]);
  field.value = "Mine.";
  field.dispatchEvent(new Event("input"));
  vi.advanceTimersByTime(1000);
  expect(view.model.sent.slice(1)).toEqual([{ do: "comment", node, text: "Mine." }]);
  view.press("Escape");
  expect(document.activeElement).toBe(view.root);
});

test("A turns the analysis on", () => {
  const view = show(study, "study");
  view.press("a");
  expect(view.model.state.analysis).toBe(true);
  expect(view.button("Analysis").getAttribute("aria-pressed")).toBe("true");
});

test("practice allows no edit and no look ahead, but H shows the move", () => {
  const view = show(study, "practice");
  expect(view.press("h")).toBe(false);
  view.click("Practise");
  view.model.answer();
  view.keys("ArrowRight", "End", "z", "a", "c", "d", "m", "v", "Delete", "h");
  expect(view.model.sent.slice(1)).toEqual([{ do: "reveal" }]);
  expect([view.model.state.analysis, view.all(".fc-edit-tools")]).toEqual([false, []]);
});

test.each([
  ["Chapters", "Chapters"],
  ["Copy as text", "Copy as text"],
  ["History", "History"],
  ["Help", "How to use a study"],
])("%s opens its panel", (name, title) => {
  const view = show(study, "study");
  view.click(name);
  expect(view.panel()).toBe(title);
});

test("Help lists every key", () => {
  const view = show(study, "study");
  view.press("?");
  expect(view.helpLines().slice(0, 3)).toEqual(READING);
  expect(view.helpLines().slice(7)).toEqual([
    "C/S/M: Collect, write a comment, change the mark",
    "D: Draw: two pile keys make an arrow, and Space a highlight",
    "V/Delete: Promote or delete the variation",
    "Z/Shift+Z: Undo or redo an edit",
    "A/G/H: Analysis, practise, show the move",
  ]);
});

test("a saved study can only be read", () => {
  const view = show(study, "study", { state: { _frame: null } });
  expect(view.names(".fc-study-tools")).toEqual(["Help"]);
  expect(view.keys("ArrowRight", "g", "z", "1")).toEqual([true, false, false, false]);
  expect([view.text(".fc-comment p"), view.model.sent]).toEqual(["Frees a card.", []]);
  view.press("?");
  expect(view.helpLines()).toEqual(READING);
});
