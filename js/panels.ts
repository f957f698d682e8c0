/** The panels that open over the table: New game, Settings and Help. */

import { button, tool } from "./controls";
import { h } from "./dom";
import { ask, gesture } from "./hand";
import type { Intent, Model, Setting } from "./protocol";
import type { State } from "./state";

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
    // First, because removing what has the focus would hand the keys to the notebook.
    this.root.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.replaceChildren();
  }
}

const LEVELS: [string, string][] = [
  ["Easy", "One cell is enough"],
  ["Normal", "Needs two cells"],
  ["Hard", "Needs three or four"],
  ["Daily", "Today’s deal for all"],
];

export function newGame(state: State, panels: Panels): Node[] {
  const start = (intent: Intent) => {
    panels.close();
    gesture(state, () => ask(state, intent));
  };
  const { games, status } = state.frame;
  const rules = h(
    "select",
    { "aria-label": "Game" },
    ...games.map((name) => h("option", {}, name)),
  );
  rules.value = status.rules;
  const attributes = { inputmode: "numeric", placeholder: "Any deal", "aria-label": "Deal number" };
  const number = h("input", { ...attributes, maxlength: "24" });
  const chosen = () => {
    const typed = number.value.trim() ? { number: number.value } : {};
    start({ do: "deal", rules: rules.value, ...typed });
  };
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    chosen();
  });
  const tiles = LEVELS.map(([label, note]) => {
    const level = label.toLowerCase();
    const attributes = { type: "button", "data-level": level, "aria-label": label };
    const tile = h("button", attributes, h("b", {}, label), h("small", {}, note));
    tile.addEventListener("click", () => start({ do: "deal", level }));
    return tile;
  });
  return [
    h("div", { class: "fc-tiles" }, ...tiles),
    h("p", { class: "fc-caption" }, "Or choose a game, and a deal number if you like"),
    h("div", { class: "fc-row" }, rules, number, button("Deal", chosen)),
  ];
}

const SETTINGS: [Setting, string, string][] = [
  ["autoplay", "Autoplay", "Safe cards go home after each move"],
  ["sound", "Sound", "Cards click as they land"],
  ["four_colour", "Four colours", "Green clubs and orange diamonds"],
];

export function settings(model: Model): Node[] {
  return SETTINGS.map(([name, label, note]) => {
    const input = h("input", { type: "checkbox", role: "switch", name, "aria-label": label });
    input.checked = model.get(name);
    input.addEventListener("change", () => {
      model.set(name, input.checked);
      model.save_changes();
    });
    return h("label", { class: "fc-setting" }, h("span", {}, label, h("small", {}, note)), input);
  });
}

const KEYS: [string[], string][] = [
  [["1", "–", "8"], "A column; again for more cards"],
  [["Q", "W", "E", "R"], "A free cell"],
  [["Enter"], "Send home"],
  [["←", "→", "↑", "↓", "Space"], "Point, and choose"],
  [["Esc"], "Put down"],
  [["Z", "/", "Shift+Z"], "Undo, redo"],
  [["H", "/", "C", "/", "N"], "Hint, collect, new game"],
];

export function help(state: State): Node[] {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const keys = KEYS.flatMap(([names, use]) => [
    h("span", {}, ...names.map(key)),
    h("span", {}, use),
  ]);
  const handling =
    "Drag a card, or click it and then a dotted frame. A double click sends it home.";
  return [
    h("ul", {}, ...[...state.frame.help, handling].map((rule) => h("li", {}, rule))),
    h("div", { class: "fc-keys" }, ...keys),
  ];
}
