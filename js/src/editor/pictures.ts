/** The editor takes screenshots, and shows the one that its cards were read from. */

import { control } from "../shared/controls";
import { h, uniqueId } from "../shared/dom";
import { listenForPictures, pictureChooser, takeOver } from "../shared/picture-input";
import { busiestPart, imageOf, PictureError, pixelsOf } from "./pixels";
import type { EditorView } from "./view";

/** Undo can go back through so many pictures. They are kept here and nowhere else. */
const MOST_KEPT = 4;
/** Python gives this name to the picture that the editor was made with. */
const GIVEN = "given";
const MAX_TEXT = 100_001;

export class Pictures {
  readonly element = h("div", { class: "fc-screenshot", hidden: "" });
  readonly chooser = pictureChooser((file) => void this.read(file, this.isForEarlier));
  private readonly images = new Map<string, HTMLImageElement | null>();
  private readonly holder = control({ "aria-label": "Enlarge the screenshot" }, () => {});
  private isForEarlier = false;
  /** A small picture may be decoded before a large one that was given first. */
  private latest: Blob | null = null;

  constructor(
    private readonly view: EditorView,
    signal: AbortSignal,
  ) {
    this.element.append(this.holder);
    this.holder.addEventListener("click", (event) => this.zoom(event));
    const taker = {
      picture: (file: Blob) => void this.read(file),
      text: (text: string, isInField: boolean) => {
        const isBoard = text.trim().includes("\n") || (!isInField && text.length > 150);
        if (isBoard && !view.panels.isOpen) this.layOut(text);
        return isBoard && !view.panels.isOpen;
      },
    };
    listenForPictures(view.root, taker, signal);
  }

  /** Read the picture that was given to the table which has opened this editor. */
  start(): void {
    const handed = takeOver();
    if (handed) void this.read(handed);
  }

  choose(isEarlier = false): void {
    this.isForEarlier = isEarlier;
    this.chooser.click();
  }

  /** A phone has no keys to paste with, so a button asks for the clipboard. */
  async paste(): Promise<void> {
    try {
      const [item] = await navigator.clipboard.read();
      const type = item?.types.find((name) => name.startsWith("image/"));
      if (item && type) await this.read(await item.getType(type));
      else if (item?.types.includes("text/plain"))
        this.layOut(await (await item.getType("text/plain")).text());
      else this.complain("Copy a screenshot first.");
    } catch {
      this.complain(
        "The browser does not let this button paste. Choose the screenshot, or press Ctrl+V.",
      );
    }
  }

  update(): void {
    const name = this.view.frame.picture;
    if (name === GIVEN && !this.images.has(name)) this.fetchGiven();
    const image = this.images.get(name);
    this.element.hidden = !image;
    this.view.root.classList.toggle("fc-with-picture", Boolean(image));
    if (!image || image.parentElement) return;
    image.alt = "Your screenshot";
    this.holder.replaceChildren(image);
    this.holder.setAttribute("aria-pressed", "false");
    requestAnimationFrame(() => {
      const share = this.element.clientHeight / image.clientHeight;
      if (share < 1) this.element.scrollTo(0, busiestPart(image, share) * image.clientHeight);
    });
  }

  private async read(file: Blob, earlier = false): Promise<void> {
    const { view } = this;
    [this.latest, view.isSending, view.complaint] = [file, true, null];
    view.panels.close();
    view.redraw();
    try {
      const [name, image] = [uniqueId(), await imageOf(file, view.frame.limits)];
      const pixels = await pixelsOf(image, view.frame.limits);
      if (file !== this.latest) return;
      const spare = [...this.images.keys()].filter((other) => other !== view.frame.picture);
      for (const old of spare.slice(0, 2 - MOST_KEPT)) this.images.delete(old);
      this.images.set(name, image);
      view.isAfresh = true;
      view.request({ do: "picture", name, ...pixels, earlier }, (answer) => {
        if (file === this.latest) this.complain(answer.refusal ?? answer.error);
      });
    } catch (error) {
      if (file !== this.latest) return;
      this.complain(error instanceof PictureError ? error.message : `The picture failed: ${error}`);
    }
  }

  private layOut(text: string): void {
    this.view.isAfresh = true;
    // One character past Python's limit is enough for it to refuse.
    this.view.request({ do: "pasteBoard", text: text.slice(0, MAX_TEXT) });
  }

  private complain(text: string | undefined): void {
    this.view.isSending = false;
    this.view.complaint = text ? { text, tone: "refusal" } : null;
    this.view.redraw();
  }

  private fetchGiven(): void {
    this.images.set(GIVEN, null);
    this.view.request({ do: "fetchPicture" }, ({ data }) => {
      const image = h("img", { src: data?.file ?? "" });
      image.onload = () => {
        this.images.set(GIVEN, image);
        this.view.redraw();
      };
      this.view.redraw();
    });
  }

  /** Enlarge the picture about the point that was tapped, or go back. */
  private zoom({ clientX, clientY }: MouseEvent): void {
    const { holder, element } = this;
    const before = holder.getBoundingClientRect();
    holder.setAttribute("aria-pressed", String(holder.getAttribute("aria-pressed") !== "true"));
    const after = holder.getBoundingClientRect();
    const growth = after.width / before.width;
    element.scrollBy(
      after.x + (clientX - before.x) * growth - clientX,
      after.y + (clientY - before.y) * growth - clientY,
    );
  }
}
