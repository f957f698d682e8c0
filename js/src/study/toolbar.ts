/** The study's toolbar chooses the chapter and the mode. */

import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import type { StudyActions } from "./actions";
import type { StudyView } from "./view";

export function toolbar(view: StudyView, actions: StudyActions): Part {
  const choice = h("select", { "aria-label": "Chapter" });
  choice.addEventListener("change", () =>
    view.openChapter(view.model.get("_chapters")[choice.selectedIndex]),
  );
  const element = h(
    "div",
    { class: "fc-toolbar fc-study-tools" },
    h("div", {}, choice, ...actions.group("left")),
    view.frame ? h("div", {}, ...actions.group("middle")) : "",
    h("div", { class: "fc-bare" }, ...actions.group("right")),
  );
  let drawn: unknown;
  const update = () => {
    const all = view.model.get("_chapters");
    if (drawn !== all) {
      drawn = all;
      const numbered = (title: string, at: number) =>
        all.length > 1 ? `${at + 1}. ${title}` : title;
      choice.replaceChildren(...all.map(({ title }, at) => h("option", {}, numbered(title, at))));
    }
    if (!view.connection.isWaiting) choice.selectedIndex = all.indexOf(view.tree.chapter);
  };
  return { element, update };
}
