/** A picture is chosen, pasted or dropped. Only the editor reads one, so a table hands it over. */

import { h, inPage } from "./dom";

/** Each widget has a bundle of its own, so they share nothing but the window. */
const shared = window as { freecellPicture?: Blob | undefined };

export function handOver(picture: Blob | undefined): void {
  shared.freecellPicture = picture;
}

export function takeOver(): Blob | undefined {
  const picture = shared.freecellPicture;
  handOver(undefined);
  return picture;
}

/** Make the hidden field whose click opens the device's pictures. */
export function pictureChooser(take: (picture: Blob) => void): HTMLInputElement {
  const attributes = { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: "" };
  const chooser = h("input", { ...attributes, "aria-label": "Screenshot file" });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) take(file.slice(0, file.size, file.type));
    chooser.value = "";
  });
  return chooser;
}

interface Taker {
  isOpen?(): boolean;
  picture(picture: Blob): void;
  /** Take pasted text, and return whether it was wanted. */
  text?(text: string, isInField: boolean): boolean;
}

/** Take what is dropped on a widget, or pasted while it has the keys. */
export function listenForPictures(root: HTMLElement, take: Taker, signal: AbortSignal): void {
  const claim = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files") || take.isOpen?.() === false) return;
    claim(event);
    root.classList.toggle("fc-dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) take.picture(file);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    root.addEventListener(type, onDrag);
  // Outside a field, a browser may send the event to the body and not to what has the focus.
  const onPaste = (event: ClipboardEvent) => {
    const isAlone = inPage() && document.activeElement === document.body && root.offsetParent;
    if (!(root.matches(":focus-within") || isAlone) || take.isOpen?.() === false) return;
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text")];
    const isInField = root.querySelector("input:focus, textarea:focus") !== null;
    // A spreadsheet copies its cells both as text and as a picture.
    if (text && take.text?.(text, isInField)) claim(event);
    else if (file && !(text && isInField)) {
      claim(event);
      take.picture(file);
    }
  };
  window.addEventListener("paste", onPaste, { capture: true, signal });
}
