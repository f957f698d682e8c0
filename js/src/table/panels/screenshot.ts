/** New game takes a screenshot of another app, and opens the editor, which reads it. */

import { plainButton } from "../../shared/controls";
import { h } from "../../shared/dom";
import { handOver, listenForPictures, pictureChooser } from "../../shared/picture-input";
import type { TableView } from "../view";

function openEditor(view: TableView, picture: Blob): void {
  handOver(picture);
  view.panels.close();
  view.request({ do: "editor" });
}

export function fromScreenshot(view: TableView): HTMLElement {
  const chooser = pictureChooser((picture) => openEditor(view, picture));
  const element = h(
    "div",
    { class: "fc-from-screenshot" },
    h("p", { class: "fc-caption" }, "Stuck in another app? Choose, paste or drop a picture of it"),
    h(
      "div",
      { class: "fc-row" },
      plainButton("From a screenshot…", () => chooser.click()),
      chooser,
    ),
  );
  element.hidden = !view.canOpen;
  return element;
}

/** Take a picture that is pasted or dropped while the panel is open. */
export function listenForScreenshots(view: TableView, signal: AbortSignal): void {
  const isOpen = () => view.root.querySelector(".fc-from-screenshot:not([hidden])") !== null;
  listenForPictures(view.root, { isOpen, picture: (file) => openEditor(view, file) }, signal);
}
