/** The toolbar has every action, or where it is narrow the common ones and a menu of the rest. */

import { enable, type Icon, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Intent } from "../shared/protocol";
import type { Part } from "../shared/view";
import { exchange } from "./panels/exchange";
import { help } from "./panels/help";
import { newGame } from "./panels/new-game";
import { records } from "./panels/records";
import { settings } from "./panels/settings";
import type { TableView } from "./view";

interface Action {
  label: string;
  run(): void;
  key?: string;
  isEnabled?(): boolean;
  isOffered?(): boolean | undefined;
}

function actionsOf(view: TableView) {
  const { panels, connection } = view;
  const ask = (intent: Intent) => () => {
    if (panels.isOpen) panels.close();
    view.request(intent);
  };
  const open = (title: string, content: (view: TableView) => Node[]) => () =>
    panels.toggle(title, () => content(view));
  // While an answer is awaited the frame is out of date, so a click may wait its turn.
  const canUndo = () => view.frame.canUndo || connection.isWaiting;
  const isOpen = () => !view.frame.won || view.frame.mode === "exercise";
  return {
    deal: { label: "New game", run: open("New game", newGame), key: "N" },
    restart: {
      label: "Restart",
      run: ask({ do: "restart" }),
      isEnabled: () => canUndo() || view.frame.canRedo,
    },
    undo: { label: "Undo", run: ask({ do: "undo" }), key: "Z", isEnabled: canUndo },
    redo: {
      label: "Redo",
      run: ask({ do: "redo" }),
      key: "Shift+Z",
      isEnabled: () => view.frame.canRedo,
    },
    collect: {
      label: "Collect",
      run: () => view.gesture(() => view.collect()),
      key: "C",
      isEnabled: () => view.frame.canCollect || view.frame.canFinish,
    },
    hint: {
      label: "Hint",
      run: ask({ do: "hint" }),
      key: "H",
      isEnabled: isOpen,
      isOffered: () => view.task?.canHint,
    },
    solution: {
      label: "Show solution",
      run: ask({ do: "solve" }),
      isEnabled: isOpen,
      isOffered: () => view.task?.canShowSolution,
    },
    review: { label: "Review", run: ask({ do: "review" }), isEnabled: () => view.frame.canUndo },
    records: { label: "Records", run: open("Records", records) },
    copy: { label: "Copy or paste", run: open("Copy or paste", exchange) },
    settings: { label: "Settings", run: open("Settings", settings) },
    help: { label: "Help", run: open("How to play", help), key: "?" },
  } satisfies Partial<Record<Icon, Action>>;
}

type Name = keyof ReturnType<typeof actionsOf>;

const LAYOUTS: Record<"table" | "exercise", { wide: Name[][]; narrow: Name[]; menu: Name[] }> = {
  table: {
    wide: [
      ["deal", "restart"],
      ["undo", "redo", "collect", "hint", "solution", "review"],
      ["records", "copy", "settings", "help"],
    ],
    narrow: ["deal", "undo", "collect", "hint"],
    menu: ["redo", "restart", "solution", "review", "records", "copy", "settings", "help"],
  },
  exercise: {
    wide: [["restart"], ["undo", "redo", "collect", "hint", "solution"], ["settings", "help"]],
    narrow: ["undo", "collect", "hint"],
    menu: ["redo", "restart", "solution", "settings", "help"],
  },
};

export function toolbar(view: TableView): Part {
  const actions: Record<Name, Action> = actionsOf(view);
  const layout = LAYOUTS[view.frame.mode];
  const buttons: [HTMLElement, Action][] = [];
  const make = (name: Name) => {
    const { label, run, key } = actions[name];
    const element = tool(name, label, run, key);
    buttons.push([element, actions[name]]);
    return element;
  };
  const menu = h("div", { class: "fc-menu" }, ...layout.menu.map(make));
  const more = tool("more", "More", () => view.panels.toggle("More", () => [menu]));
  const groups = layout.wide.map((names) => h("div", {}, ...names.map(make)));
  const element = h(
    "div",
    {},
    h("div", { class: "fc-toolbar fc-wide-tools" }, ...groups),
    h("div", { class: "fc-toolbar fc-narrow-tools" }, ...layout.narrow.map(make), more),
  );
  const update = () => {
    for (const [button, action] of buttons) {
      enable(button, action.isEnabled?.() ?? true);
      button.hidden = action.isOffered?.() === false;
    }
    element.classList.toggle("fc-thinking", view.frame.thinking);
  };
  return { element, update };
}
