/** The table has these keys beside those that handle cards. */

import { boardAction, keyName } from "../board/keys";
import type { TableView } from "./view";

/** Act on a key, and return whether it means something to the table. */
export function onKey(view: TableView, event: KeyboardEvent): boolean {
  const action = tableAction(view, event);
  if (!action) return false;
  view.root.classList.add("fc-keyboard");
  view.focus(); // Otherwise the Enter of "6 Enter" would press a button that had the focus.
  view.gesture(action);
  return true;
}

function tableAction(view: TableView, event: KeyboardEvent): (() => void) | undefined {
  const key = keyName(event);
  if (event.altKey) return;
  if (key === "z") return () => view.send({ do: event.shiftKey ? "redo" : "undo" });
  if (event.ctrlKey || event.metaKey) return;
  if (key === "h") return () => askForHint(view);
  if (key === "c") return () => view.collect();
  const action = boardAction(view.selection, view.board.layout, key);
  if (key !== "enter") return action;
  return () => (!view.selection.held && view.frame.canFinish ? view.collect() : action?.());
}

/** If the hint is to undo, asking again takes its offer. */
function askForHint(view: TableView): void {
  const count = view.frame.hint?.undos;
  view.send(count ? { do: "undo", count } : { do: "hint" });
}
