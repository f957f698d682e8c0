/** The toolbar stands over the cards. */

import { enable, type Icon, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { Panels } from "../shared/panels";
import type { Intent } from "../shared/protocol";
import { help } from "./panels/help";
import { newGame } from "./panels/new-game";
import { records } from "./panels/records";
import { settings } from "./panels/settings";
import type { Part, TableView } from "./view";

export function toolbar(view: TableView, panels: Panels): Part {
  const asking = (intent: Intent) => () => {
    if (panels.isOpen) panels.close();
    view.request(intent);
  };
  const opener = (icon: Icon, label: string, content: () => Node[], title = label) =>
    tool(icon, label, () => panels.toggle(title, content));
  const restart = tool("restart", "Restart", asking({ do: "restart" }));
  const undo = tool("undo", "Undo", asking({ do: "undo" }), "Z");
  const redo = tool("redo", "Redo", asking({ do: "redo" }), "Shift+Z");
  const collect = tool("collect", "Collect", () => view.gesture(() => view.collect()), "C");
  const hint = tool("hint", "Hint", asking({ do: "hint" }), "H");
  const solve = tool("solution", "Show solution", asking({ do: "solve" }));
  const review = tool("review", "Review", asking({ do: "review" }));
  const deal = opener("deal", "New game", () => newGame(view, panels));
  const scores = opener("records", "Records", () => records(view));
  const options = opener("settings", "Settings", () => settings(view));
  const guide = opener("help", "Help", () => help(view), "How to play");
  const groups =
    view.frame.mode === "exercise"
      ? [[restart], [undo, redo, collect, solve], [options, guide]]
      : [
          [deal, restart],
          [undo, redo, collect, hint, solve, review],
          [scores, options, guide],
        ];
  const element = h(
    "div",
    { class: "fc-toolbar" },
    ...groups.map((tools) => h("div", {}, ...tools)),
  );
  const update = () => {
    const { frame, connection } = view;
    // While an answer is awaited the frame is out of date, so let the click wait its turn.
    enable(restart, frame.canUndo || frame.canRedo || connection.isWaiting);
    enable(undo, frame.canUndo || connection.isWaiting);
    enable(redo, frame.canRedo);
    enable(collect, frame.canCollect || frame.canFinish);
    enable(hint, !frame.won);
    enable(solve, !frame.won || frame.mode === "exercise");
    enable(review, frame.canUndo);
    hint.classList.toggle("fc-thinking", frame.thinking);
  };
  return { element, update };
}
