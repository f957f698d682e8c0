import { expect, test } from "vitest";
import editor from "../src/editor/editor";
import { show } from "./show";

function type(view: ReturnType<typeof show>, text: string): HTMLInputElement {
  const field = document.activeElement as HTMLInputElement;
  field.value = text;
  view.press("Enter");
  return field;
}

function withTwoCards() {
  const view = show(editor, "editor");
  view.press("s");
  type(view, "KS QH");
  view.model.answer();
  view.press("Escape");
  return { view };
}

test("an empty editor greets, until it has a card", () => {
  expect(show(editor, "editor").names(".fc-greeting")).toContain("Choose a screenshot");
  const { view } = withTwoCards();
  expect([view.pileOf("QH"), view.names(".fc-tray").length]).toEqual(["1", 50]);
  expect(view.names(".fc-greeting")).toEqual([]);
});

test("typing goes on after a mistyped pile, which is kept to be mended", () => {
  const view = show(editor, "mistyped");
  view.click("Type the cards");
  type(view, "KS ZZ");
  const field = type(view, "9C 8D");
  field.value = "7";
  view.model.answer();
  view.model.answer();
  expect([field.value, view.pileOf("8D")]).toEqual(["7", "2"]);
  expect(view.text(".fc-message")).toContain("Column 1 is not set. 'ZZ' is not a card");
  view.click("Type it again");
  expect(field.value).toBe("KS ZZ");
  type(view, "KS 8D");
  view.model.answer();
  expect(view.text(".fc-message")).toContain("The 8♦ is in column 2 already.");
  view.click("Move it here");
  expect(view.model.sent.at(-1)).toEqual({ do: "type", pile: "1", text: "KS 8D", take: true });
});

test("cards that could be the foundations are put there in one tap", () => {
  const view = show(editor, "noHome");
  expect(view.names(".fc-editor-status")).toEqual(["Yes, on the foundations"]);
  view.click("Yes, on the foundations");
  expect(view.model.sent).toEqual([{ do: "restHome" }]);
});

function asked(recording: string) {
  const view = show(editor, recording);
  view.click("Can it be won?");
  view.model.answer();
  return view;
}

test("a plan has one stop for each move, and keeps its place", () => {
  sessionStorage.clear();
  const view = asked("canBeWon");
  expect(view.text(".fc-answer-verdict")).toBe("Yes, deal 25904 can be won.");
  const counters = [];
  while (!view.disabled(".fc-guide").includes("Next")) {
    counters.push(view.text(".fc-counter"));
    view.click("Next");
  }
  const moves = counters.filter((text) => text !== "To begin");
  expect(moves).toEqual(moves.map((_, at) => `Move ${at + 1} of ${moves.length}`));
  expect(view.text(".fc-sentence")).toBe("You have won.");
  view.keys("ArrowLeft", "ArrowLeft", "Escape");
  expect([view.all(".fc-answer"), view.model.sent.at(-1)]).toEqual([[], { do: "closeAnswer" }]);
  expect(asked("canBeWon").text(".fc-counter")).toBe(moves.at(-2));
});

test("a lost position shows what is shut in, and a deal's number the way back", () => {
  const view = asked("cannotBeWon");
  expect(view.all(".fc-answer .fc-shut-in").map(({ dataset }) => dataset.card)).toContain("AC");
  const said = ["1207", "1206"].map((number) => {
    view.all("[aria-label='Deal number']")[0]?.focus();
    type(view, number);
    view.model.answer();
    return view.text(".fc-answer-news, .fc-sentence");
  });
  expect(said[0]).toContain("did not come from deal 1207");
  expect(said[1]).toContain("Undo until the Q♥ is back on the K♦ in column 2.");
  view.click("Show the plan from here");
  expect(view.model.sent.at(-1)).toEqual({ do: "goBack", whole_way: false });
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
  expect(view.model.sent.slice(1)).toEqual([intent]);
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
