/** This is what the actions of a study do, and when they can be done. */

import { Actions, type Behaviours } from "../shared/actions";
import { helpContent } from "../shared/help";
import { SAVED_STUDY, STUDY } from "../shared/protocol";
import { nextMark } from "./edit-tools";
import { asText, chapters, tips } from "./panels";
import { type Branch, endOfLine, isMainLine, neighbour } from "./tree";
import type { StudyView } from "./view";

export type StudyActions = Actions<typeof STUDY | typeof SAVED_STUDY>;

export function studyActions(view: StudyView, comment: HTMLElement): StudyActions {
  const { model, drawing } = view;
  const layout = view.frame ? STUDY : SAVED_STUDY;
  const canEdit = () => view.canEdit;
  const isPractising = () => Boolean(view.frame?.practice);
  const isMove = () => Boolean(view.node.before);
  const canGoOn = () => view.node.variations.length > 0 && !isPractising();
  const ahead = (find: () => Branch | undefined) => () =>
    view.goTo(() => (isPractising() ? undefined : find()));
  const turn = (by: number) => () => {
    const all = model.get("_chapters");
    view.openChapter(all[all.indexOf(view.tree.chapter) + by]);
  };
  const onNode = (does: "promote" | "deleteNode") => () =>
    view.gesture(() => view.send({ do: does, node: view.node.id }));
  const behaviours: Behaviours<typeof STUDY> = {
    first: { run: () => view.goTo(() => view.tree.root), isEnabled: isMove },
    back: { run: () => view.goTo(() => view.node.before), isEnabled: isMove },
    forward: { run: ahead(() => view.node.variations[0]), isEnabled: canGoOn },
    last: { run: ahead(() => endOfLine(view.node)), isEnabled: canGoOn },
    variationAbove: { run: ahead(() => neighbour(view.node, -1)) },
    variationBelow: { run: ahead(() => neighbour(view.node, 1)) },
    previousChapter: { run: turn(-1) },
    nextChapter: { run: turn(1) },
    help: {
      run: view.opener("How to use a study", () => helpContent(tips(view), layout, view.piles)),
    },
    chapters: { run: view.opener("Chapters", chapters), isEnabled: canEdit },
    copyStudy: { run: view.opener("Copy as text", asText), isEnabled: canEdit },
    analysis: {
      run() {
        model.set("analysis", !model.get("analysis"));
        model.save_changes();
      },
      hasKey: canEdit,
      isEnabled: canEdit,
      isPressed: () => canEdit() && model.get("analysis"),
    },
    practise: {
      run: () => view.gesture(() => view.send({ do: "practice", on: !isPractising() })),
      isPressed: isPractising,
    },
    reveal: { hasKey: isPractising },
    undo: { hasKey: canEdit, isEnabled: () => canEdit() && Boolean(view.frame?.canUndo) },
    redo: { hasKey: canEdit, isEnabled: () => canEdit() && Boolean(view.frame?.canRedo) },
    collect: { hasKey: canEdit, isEnabled: () => view.current?.canCollect ?? true },
    comment: {
      run: () => view.gesture(() => comment.focus({ preventScroll: true })),
      hasKey: canEdit,
    },
    mark: { run: () => nextMark(view), hasKey: canEdit },
    draw: { run: () => drawing.toggle(), hasKey: canEdit, isPressed: () => drawing.isOn },
    promote: { run: onNode("promote"), hasKey: canEdit, isEnabled: () => !isMainLine(view.node) },
    deleteMove: { run: onNode("deleteNode"), hasKey: canEdit, isEnabled: isMove },
  };
  return new Actions<typeof layout>(layout, behaviours, (intent) => view.request(intent));
}
