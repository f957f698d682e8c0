import { expect, test } from "vitest";
import editor from "../src/editor/editor";
import { show } from "./show";

/** Type a pile wrongly and then rightly. Return the view, and what it said in between. */
function withTwoCards() {
  const view = show(editor, "editor");
  view.press("s");
  const field = document.activeElement as HTMLInputElement;
  const [afterRefusal] = ["KS KS", "KS QH"].map((text) => {
    field.value = text;
    view.press("Enter");
    view.model.answer();
    return [view.text(".fc-message"), field.value];
  });
  view.press("Escape");
  return { view, afterRefusal };
}

test("a typed pile is set, and one that is refused stays in the field", () => {
  const { view, afterRefusal } = withTwoCards();
  expect(afterRefusal).toEqual([expect.stringContaining("typed twice"), "KS KS"]);
  expect([view.pileOf("QH"), view.names(".fc-tray").length]).toEqual(["1", 50]);
});

test("only a whole position can be copied, analysed and played", () => {
  const { view } = withTwoCards();
  expect(view.disabled(".fc-editor-tools")).toEqual(["Redo", "Copy"]);
  expect(view.disabled(".fc-editor-actions")).toEqual(["Analyse", "Play"]);
  view.click("Fill at random");
  view.model.answer();
  expect(view.disabled(".fc-editor-actions")).toEqual(["Fill at random", "Send the rest home"]);
  view.click("Play");
  expect(view.model.sent.at(-1)).toEqual({ do: "play" });
});

test("Analyse and Play are offered only where a widget can be opened", () => {
  const view = show(editor, "editor", { canOpen: false });
  expect(view.names(".fc-editor-actions")).toEqual(["Fill at random", "Send the rest home"]);
});

test.each([
  ["1 Delete", { do: "remove", card: "QH" }],
  ["1 3", { do: "move", card: "QH", to: "3" }],
  ["z", { do: "undo" }],
  ["Shift+Z", { do: "redo" }],
])("the keys %s edit the position", (keys, intent) => {
  const { view } = withTwoCards();
  view.keys(...keys.split(" "));
  expect(view.model.sent.slice(2)).toEqual([intent]);
});

test.each([
  ["Clear", { do: "restart" }],
  ["Send the rest home", { do: "restHome" }],
  ["ace of clubs", { do: "move", card: "AC", to: "1" }],
])("the button %s edits the position", (name, intent) => {
  const view = show(editor, "editor");
  view.click(name);
  expect(view.model.sent).toEqual([intent]);
});

test("a switch of the rules sends them all", () => {
  const view = show(editor, "editor");
  view.click("Rules");
  view.all("[role=switch]")[0]?.click();
  expect(view.model.sent).toEqual([
    { do: "rules", columns: 8, cells: 4, ranks: 13, by_suit: true, kings_only: false },
  ]);
});

test("Help lists every key, and the arrows are left to the page", () => {
  const view = show(editor, "editor");
  expect(view.keys("ArrowDown", " ", "?")).toEqual([false, false, true]);
  expect(view.helpLines()).toEqual([
    "S: Type the cards of a pile",
    "1–8: A column; again for more cards",
    "QWER: A free cell",
    "Enter: Send home",
    "Esc: Put down",
    "Delete: Take the held card back",
    "Z/Shift+Z: Undo, redo",
  ]);
});
