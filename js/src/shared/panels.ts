/** One panel at a time opens over a widget. */

import { button, tool } from "./controls";
import { h } from "./dom";
import { keepTabWithin } from "./focus";
import type { Question } from "./protocol";

export class Panels {
  readonly element = h("div", { class: "fc-veil", hidden: "" });
  /** The last is showing. A question covers the panel that it came from, and keeps its content. */
  private stack: HTMLElement[] = [];
  private isByKeys = false;

  constructor(private readonly root: HTMLElement) {
    this.element.addEventListener("click", ({ target }) => target === this.element && this.close());
    // Outside the widget, Escape could no longer close the panel.
    root.addEventListener("keydown", (event) => {
      if (event.key === "Tab") keepTabWithin(this.element, event);
    });
    const noteInput = ({ type }: Event) => {
      this.isByKeys = type === "keydown";
    };
    for (const type of ["keydown", "pointerdown"])
      root.addEventListener(type, noteInput, { capture: true });
  }

  get isOpen(): boolean {
    return this.stack.length > 0;
  }

  /** Open a panel, or close it if it is the open one. */
  toggle(title: string, content: () => Node[]): void {
    const isShowing = this.stack.at(-1)?.getAttribute("aria-label") === title;
    this.show(isShowing ? [] : [this.panel(title, content())]);
  }

  ask({ title, text, choices }: Question, onChoice: (value: string) => void): void {
    const buttons = choices.map(({ label, value }) =>
      button(label, () => {
        this.back();
        onChoice(value);
      }),
    );
    buttons.push(button("Cancel", () => this.back()));
    for (const other of buttons.slice(1)) other.classList.add("fc-plain");
    const content = [
      h("p", { class: "fc-question" }, text),
      h("div", { class: "fc-row" }, ...buttons),
    ];
    const below = this.stack.filter((panel) => !panel.querySelector(".fc-question"));
    this.show([...below, this.panel(title, content)]);
  }

  /** Go back to the panel under this one, if there is one, or else close. */
  back(): void {
    this.show(this.stack.slice(0, -1));
  }

  /** While a panel is open it has the keys. Return whether this one was used. */
  onKey(event: KeyboardEvent): boolean {
    if (event.key === "Escape") this.back();
    return event.key === "Escape";
  }

  close(): void {
    this.show([]);
  }

  private panel(title: string, content: Node[]): HTMLElement {
    const close = tool("close", "Close", () => this.back());
    const head = h("div", { class: "fc-panel-head" }, h("b", {}, title), close);
    const attributes = { class: "fc-panel", role: "dialog", "aria-label": title, tabindex: "0" };
    return h("div", attributes, head, ...content);
  }

  private show(stack: HTMLElement[]): void {
    // The focus moves first, because removing what has it would hand the keys to the notebook.
    this.root.focus({ preventScroll: true });
    this.stack = stack;
    this.element.hidden = !this.isOpen;
    this.element.replaceChildren(...stack.slice(-1));
    stack.at(-1)?.focus({ preventScroll: true });
    // Scrolling would take a control from under a pointer.
    if (this.isByKeys) stack.at(-1)?.scrollIntoView({ block: "nearest" });
  }
}
