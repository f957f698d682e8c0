/** These tools mark a move, draw on the cards, and edit the tree. */

import { enable, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import type { Drawing } from "./drawing";
import { isMainLine } from "./tree";
import type { StudyView } from "./view";

const MARKS = {
  "!": "Good move",
  "?": "Mistake",
  "!!": "Excellent move",
  "??": "Losing move",
  "!?": "Interesting move",
  "?!": "Doubtful move",
};

export function editActions(view: StudyView) {
  const onNode = (does: "promote" | "deleteNode") => () =>
    view.gesture(() => view.send({ do: does, node: view.node.id }));
  const setMark = (choose: (mark: string) => string) =>
    view.gesture(
      () =>
        view.node.before &&
        view.send({ do: "mark", node: view.node.id, mark: choose(view.node.mark) }),
    );
  const marks = Object.keys(MARKS);
  return {
    promote: onNode("promote"),
    remove: onNode("deleteNode"),
    collect: () => view.request({ do: "collect" }),
    toggleMark: (mark: string) => setMark((old) => (old === mark ? "" : mark)),
    nextMark: () => setMark((old) => marks[marks.indexOf(old) + 1] ?? ""),
  };
}

export function editTools(view: StudyView, drawing: Drawing): Part {
  const actions = editActions(view);
  const marks = Object.entries(MARKS).map(([mark, label]) => {
    const attributes = {
      type: "button",
      class: "fc-tool",
      title: `${label} (M)`,
      "aria-label": label,
    };
    const button = h("button", { ...attributes, "data-mark": mark }, mark);
    button.addEventListener("click", () => actions.toggleMark(mark));
    return button;
  });
  const draw = tool("draw", "Draw", () => drawing.toggle(), "D");
  const collect = tool("collect", "Collect", actions.collect, "C");
  const promote = tool("up", "Promote", actions.promote, "V");
  const remove = tool("delete", "Delete", actions.remove, "Delete");
  const element = h(
    "div",
    { class: "fc-edit-tools" },
    h("div", { class: "fc-marks" }, ...marks),
    h("div", {}, draw, collect, promote, remove),
  );
  const update = () => {
    const { node } = view;
    element.hidden = !view.canEdit;
    for (const button of marks)
      button.setAttribute("aria-pressed", String(button.dataset.mark === node.mark));
    for (const button of [...marks, remove]) enable(button, Boolean(node.before));
    draw.setAttribute("aria-pressed", String(drawing.isOn));
    enable(collect, view.current?.canCollect ?? true);
    enable(promote, !isMainLine(node));
  };
  return { element, update };
}
