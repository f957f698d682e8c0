/** These tools mark a move, draw on the cards, and edit the tree. */

import { actionOf } from "../shared/actions";
import { control, enable } from "../shared/controls";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import type { StudyActions } from "./actions";
import type { StudyView } from "./view";

const MARKS = {
  "!": "Good move",
  "?": "Mistake",
  "!!": "Excellent move",
  "??": "Losing move",
  "!?": "Interesting move",
  "?!": "Doubtful move",
};

function setMark(view: StudyView, choose: (old: string) => string): void {
  view.gesture(() => {
    const { id, before, mark } = view.node;
    if (before) view.send({ do: "mark", node: id, mark: choose(mark) });
  });
}

export function nextMark(view: StudyView): void {
  const marks = Object.keys(MARKS);
  setMark(view, (old) => marks[marks.indexOf(old) + 1] ?? "");
}

export function editTools(view: StudyView, actions: StudyActions): Part {
  const marks = Object.entries(MARKS).map(([mark, label]) => {
    const title = `${label} (${actionOf("mark").key})`;
    const toggle = () => setMark(view, (old) => (old === mark ? "" : mark));
    return control(
      { class: "fc-tool", title, "aria-label": label, "data-mark": mark },
      toggle,
      mark,
    );
  });
  const element = h(
    "div",
    { class: "fc-edit-tools" },
    h("div", { class: "fc-marks" }, ...marks),
    h("div", {}, ...actions.group("edits")),
  );
  const update = () => {
    const { node } = view;
    element.hidden = !view.canEdit;
    for (const button of marks) {
      button.setAttribute("aria-pressed", String(button.dataset.mark === node.mark));
      enable(button, Boolean(node.before));
    }
  };
  return { element, update };
}
