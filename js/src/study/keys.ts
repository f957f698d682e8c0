/** A study has these keys beside those that handle cards. */

import { boardAction, keyName } from "../board/keys";
import type { Drawing } from "./drawing";
import { editActions } from "./edit-tools";
import { modeActions, steps } from "./toolbar";
import { neighbour } from "./tree";
import type { StudyView } from "./view";

/** Return a function that acts on a key, and returns whether it means something here. */
export function keyHandler(view: StudyView, drawing: Drawing, comment: HTMLElement) {
  const [step, edit, mode] = [steps(view), editActions(view), modeActions(view)];
  const turn = (by: number) => () => {
    const all = view.model.get("_chapters");
    view.openChapter(all[all.indexOf(view.tree.chapter) + by]);
  };
  const reading: Record<string, () => void> = {
    arrowleft: step.back,
    arrowright: step.forward,
    arrowup: step.ahead(() => neighbour(view.node, -1)),
    arrowdown: step.ahead(() => neighbour(view.node, 1)),
    home: step.first,
    end: step.last,
    "[": turn(-1),
    "]": turn(1),
    "?": mode.help,
  };
  const practising: Record<string, () => void> = {
    g: mode.practise,
    h: () => view.request({ do: "reveal" }),
  };
  const editing: Record<string, () => void> = {
    g: mode.practise,
    a: mode.analysis,
    c: edit.collect,
    m: edit.nextMark,
    v: edit.promote,
    delete: edit.remove,
    backspace: edit.remove,
    d: () => drawing.toggle(),
    s: () => view.gesture(() => comment.focus({ preventScroll: true })),
  };

  return (event: KeyboardEvent): boolean => {
    const [key, target] = [keyName(event), event.target as Element];
    if (view.panels.isOpen) return view.panels.onKey(event);
    if (target.matches("textarea, select")) {
      if (key === "escape") view.focus();
      return key === "escape";
    }
    if (target.matches("button") && ["enter", " "].includes(key)) return false;
    const isCommand = event.ctrlKey || event.metaKey;
    let action = isCommand
      ? undefined
      : (reading[event.key.toLowerCase()] ??
        (view.frame && (view.canEdit ? editing : practising)[key]));
    if (key === "z" && view.canEdit)
      action = () => view.request({ do: event.shiftKey ? "redo" : "undo" });
    if (!action && (isCommand || event.altKey || !view.frame)) return false;
    if (!action && drawing.isOn) return drawing.onKey(key);
    const onCards = key === " " ? undefined : boardAction(view.selection, view.board.layout, key);
    if (!action && !onCards) return false;
    view.focus();
    if (action) action();
    else if (onCards) {
      view.root.classList.add("fc-keyboard");
      view.gesture(onCards);
    }
    return true;
  };
}
