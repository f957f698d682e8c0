/** The toolbar has every action, or where it is narrow the common ones and a menu of the rest. */

import { tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import type { TableActions } from "./actions";
import type { TableView } from "./view";

export function toolbar(view: TableView, actions: TableActions): Part {
  const menu = h("div", { class: "fc-menu" }, ...actions.group("menu"));
  const more = tool("more", "More", () => view.panels.toggle("More", () => [menu]));
  const groups = actions.groups("left", "middle", "right");
  const element = h(
    "div",
    {},
    h("div", { class: "fc-toolbar fc-wide-tools" }, ...groups),
    h("div", { class: "fc-toolbar fc-narrow-tools" }, ...actions.group("narrow"), more),
  );
  return { element, update: () => element.classList.toggle("fc-thinking", view.frame.thinking) };
}
