import { expect, test } from "vitest";
import table from "../src/table/table";
import { show } from "./show";

test("an exercise has no new game, in its toolbar, its keys or its Help", () => {
  const view = show(table, "puzzle");
  expect(view.names(".fc-wide-tools")).toEqual([
    ...["Restart", "Undo", "Redo", "Collect", "Show solution", "Settings", "Help"],
  ]);
  view.press("n");
  expect(view.panel()).toBeUndefined();
  view.press("?");
  expect(view.helpLines().at(-1)).toBe("H/C: Hint, collect");
});

test("a teacher's text stays text", () => {
  expect(show(table, "puzzle").text(".fc-brief > p")).toBe("<b>Bold</b>?");
});

test("a worked example steps without Python, and leads to the exercise and its hints", () => {
  const view = show(table, "lesson");
  expect([view.all(".fc-wide-tools"), view.disabled(".fc-replay-head")]).toEqual([[], ["Back"]]);
  view.keys("ArrowRight", "ArrowRight", "z");
  view.click("Back");
  expect(view.text(".fc-counter")).toMatch(/^Example, 2 of/);
  view.press("End");
  expect(view.model.sent).toEqual([]);
  view.click("Try it yourself");
  view.model.answer();
  view.click("Hint");
  view.model.answer();
  expect(view.all(".fc-hints p")).toHaveLength(1);
});

test("the course map opens over the example, and turns to a lesson", () => {
  const view = show(table, "lesson");
  view.click("Course map");
  expect(view.press("ArrowRight")).toBe(false);
  view.all(".fc-map button")[0]?.click();
  expect(view.model.sent).toEqual([{ do: "lesson", name: expect.any(String) }]);
});

test("the trainer turns to a theme, and the keys still play", () => {
  const view = show(table, "trainer");
  const themes = view.all(".fc-trainer select")[0] as HTMLSelectElement;
  const name = themes.options[1]?.value ?? "";
  themes.focus();
  themes.value = name;
  themes.dispatchEvent(new Event("change"));
  expect([view.model.sent, view.press("1")]).toEqual([[{ do: "theme", name }], true]);
});

test("homework takes no keys before it has a name, and gives no help", () => {
  const view = show(table, "homework");
  expect(view.keys("1", "q")).toEqual([false, false]);
  (view.all(".fc-ask input")[0] as HTMLInputElement).value = "Ada";
  view.click("Start");
  view.model.answer();
  expect(view.text(".fc-student .fc-brief-head span")).toBe("Working: Ada");
  expect(view.names(".fc-wide-tools")).toEqual([
    ...["Restart", "Undo", "Redo", "Collect", "Settings", "Help"],
  ]);
  view.press("h");
  view.model.answer();
  expect(view.text(".fc-message")).toContain("no hints");
});
