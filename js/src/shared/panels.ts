/** One panel at a time opens over a widget. */

import { tool } from "./controls";
import { h } from "./dom";

export class Panels {
  readonly element = h("div", { class: "fc-veil", hidden: "" });
  private title = "";

  constructor(private readonly root: HTMLElement) {
    this.element.addEventListener("click", ({ target }) => target === this.element && this.close());
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** Open a panel, or close it if it is the open one. */
  toggle(title: string, content: () => Node[]): void {
    if (this.isOpen && title === this.title) {
      this.close();
      return;
    }
    this.title = title;
    const close = tool("close", "Close", () => this.close());
    const head = h("div", { class: "fc-panel-head" }, h("b", {}, title), close);
    const attributes = { class: "fc-panel", role: "dialog", "aria-label": title, tabindex: "0" };
    const panel = h("div", attributes, head, ...content());
    this.element.replaceChildren(panel);
    this.element.hidden = false;
    panel.focus({ preventScroll: true });
  }

  close(): void {
    // The focus moves first, because removing what has the focus would hand the keys to the notebook.
    this.root.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}
