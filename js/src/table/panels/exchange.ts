/** This panel copies the game as text or saves it as a file, and opens a pasted board or a file. */

import { button, copyFrom, download, plainButton } from "../../shared/controls";
import { h } from "../../shared/dom";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";
import { rulesChoice } from "./rules-choice";

const LAYOUTS: [string, string][] = [
  ["", "Any layout"],
  ["columns", "Columns"],
  ["rows", "Rows"],
  ["screen", "Screen"],
  ["patsolve", "Patsolve"],
  ["deck", "Deck"],
];
const MAX_FILE_BYTES = 4_000_000;

export function exchange(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const attributes = { rows: "8", spellcheck: "false", "aria-label": "Board as text" };
  const text = h("textarea", { ...attributes, placeholder: "Paste a board here" });
  const [rules, copied] = [rulesChoice(view), h("small", { role: "status" })];
  const options = LAYOUTS.map(([value, label]) => h("option", { value }, label));
  const layout = h("select", { "aria-label": "Layout of the text" }, ...options);
  const copier = (what: "board" | "moves") =>
    plainButton(`Copy ${what}`, () =>
      send({ do: "copy" }, (data) => {
        text.value = data[what] ?? "";
        void copyFrom(text, copied);
      }),
    );
  const play = () => {
    // One character past Python's limit is enough for it to refuse.
    const pasted = text.value.slice(0, 100_001);
    send({ do: "paste", rules: rules.value, text: pasted, layout: layout.value || null }, () =>
      view.panels.close(),
    );
  };
  const save = plainButton("Save game file", () =>
    send({ do: "copy" }, (data) =>
      download(`game-${view.frame.status.number ?? "own"}.txt`, data.file ?? ""),
    ),
  );
  const chooser = h("input", { type: "file", hidden: "", "aria-label": "Game file" });
  chooser.addEventListener("change", () => {
    const [file, reader] = [chooser.files?.[0], new FileReader()];
    reader.onload = () => {
      const data = String(reader.result).split(",")[1] ?? "";
      send({ do: "openFile", data }, () => view.panels.close());
    };
    if (file && file.size > MAX_FILE_BYTES)
      error.textContent = "That is too large to be a game file.";
    else if (file) reader.readAsDataURL(file.slice());
    chooser.value = "";
  });
  const copiers = h("div", { class: "fc-row" }, copier("board"), copier("moves"), copied);
  if (view.tableFrame?.isDaily) {
    [text.readOnly, text.placeholder] = [true, "To paste a board, go to Play."];
    return [copiers, text, save, error];
  }
  return [
    copiers,
    text,
    h("div", { class: "fc-row" }, rules, layout, button("Play this board", play)),
    h("p", { class: "fc-caption" }, "A game file has every move, and opens on any table"),
    h(
      "div",
      { class: "fc-row" },
      save,
      plainButton("Open game file…", () => chooser.click()),
      chooser,
    ),
    error,
  ];
}
