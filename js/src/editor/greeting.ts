/** An empty editor says what it is for, and offers the ways to give it a position. */

import { button, plainButton } from "../shared/controls";
import { h, keepFocus } from "../shared/dom";
import type { Part } from "../shared/view";
import type { Pictures } from "./pictures";
import type { EditorView } from "./view";

export function greeting(view: EditorView, pictures: Pictures, field: HTMLElement): Part {
  const type = plainButton("Type the cards", () => {
    view.isTyping = true;
    view.redraw();
    field.focus();
  });
  const paste = plainButton("Paste", () => void pictures.paste());
  paste.hidden = !navigator.clipboard?.read;
  const element = h(
    "div",
    { class: "fc-greeting" },
    h("b", {}, "Can your game still be won?"),
    h("p", {}, "Take a screenshot of it, in any FreeCell app. Choose, paste or drop it here."),
    button("Choose a screenshot", () => pictures.choose()),
    h("div", {}, paste, type),
  );
  // It lies on the felt, which must not take a press on it for one on a pile.
  element.addEventListener("pointerdown", (event) => event.stopPropagation());
  const update = () => {
    const isShown = view.isEmpty && !view.isTyping && !view.frame.mistyped.length;
    if (!isShown) keepFocus(element);
    element.hidden = !isShown;
    view.root.classList.toggle("fc-greets", isShown);
  };
  return { element, update };
}
