/** The study's toolbar chooses the chapter and the mode, and its transport steps through moves. */

import { enable, type Icon, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import { asText, chapters, help } from "./panels";
import { type Branch, endOfLine } from "./tree";
import type { StudyView } from "./view";

export function modeActions(view: StudyView) {
  return {
    analysis() {
      view.model.set("analysis", !view.model.get("analysis"));
      view.model.save_changes();
    },
    practise: () => view.gesture(() => view.send({ do: "practice", on: !view.frame?.practice })),
    help: () => view.panels.toggle("How to use a study", () => help(view)),
  };
}

export function toolbar(view: StudyView): Part {
  const actions = modeActions(view);
  const choice = h("select", { "aria-label": "Chapter" });
  choice.addEventListener("change", () =>
    view.openChapter(view.model.get("_chapters")[choice.selectedIndex]),
  );
  const opener = (icon: Icon, title: string, content: (view: StudyView) => Node[]) =>
    tool(icon, title, () => view.panels.toggle(title, () => content(view)));
  const order = opener("chapters", "Chapters", chapters);
  const [undo, redo] = [
    tool("undo", "Undo", () => view.request({ do: "undo" }), "Z"),
    tool("redo", "Redo", () => view.request({ do: "redo" }), "Shift+Z"),
  ];
  const analysis = tool("analysis", "Analysis", actions.analysis, "A");
  const practise = tool("practise", "Practise", actions.practise, "G");
  const [text, helper] = [
    opener("copy", "Copy as text", asText),
    tool("help", "Help", actions.help, "?"),
  ];
  const groups = view.frame
    ? [
        h("div", {}, choice, order),
        h("div", {}, analysis, practise),
        h("div", { class: "fc-bare" }, undo, redo, text, helper),
      ]
    : [h("div", {}, choice), h("div", { class: "fc-bare" }, helper)];
  let drawn: unknown;
  const update = () => {
    const [all, { frame, canEdit }] = [view.model.get("_chapters"), view];
    if (drawn !== all) {
      drawn = all;
      const numbered = (title: string, at: number) =>
        all.length > 1 ? `${at + 1}. ${title}` : title;
      choice.replaceChildren(...all.map(({ title }, at) => h("option", {}, numbered(title, at))));
    }
    if (!view.connection.isWaiting) choice.selectedIndex = all.indexOf(view.tree.chapter);
    analysis.setAttribute("aria-pressed", String(canEdit && view.model.get("analysis")));
    practise.setAttribute("aria-pressed", String(Boolean(frame?.practice)));
    for (const button of [order, analysis, text]) enable(button, canEdit);
    enable(undo, canEdit && Boolean(frame?.canUndo));
    enable(redo, canEdit && Boolean(frame?.canRedo));
  };
  return { element: h("div", { class: "fc-toolbar fc-study-tools" }, ...groups), update };
}

export function steps(view: StudyView) {
  const ahead = (find: () => Branch | undefined) => () =>
    view.goTo(() => (view.frame?.practice ? undefined : find()));
  return {
    first: () => view.goTo(() => view.tree.root),
    back: () => view.goTo(() => view.node.before),
    forward: ahead(() => view.node.variations[0]),
    last: ahead(() => endOfLine(view.node)),
    ahead,
  };
}

export function transport(view: StudyView): Part {
  const { first, back, forward, last } = steps(view);
  const earlier = [tool("first", "First", first, "Home"), tool("back", "Back", back, "←")];
  const later = [tool("forward", "Forward", forward, "→"), tool("last", "Last", last, "End")];
  const update = () => {
    for (const button of earlier) enable(button, Boolean(view.node.before));
    for (const button of later)
      enable(button, view.node.variations.length > 0 && !view.frame?.practice);
  };
  return { element: h("div", { class: "fc-steps fc-bare" }, ...earlier, ...later), update };
}
