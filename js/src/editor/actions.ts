/** This is what the actions of the editor do, and when they can be done. */

import { Actions, type Behaviours } from "../shared/actions";
import { helpContent } from "../shared/help";
import { EDITOR } from "../shared/protocol";
import { asText, rules, TIPS } from "./panels";
import { putBack } from "./tray";
import type { EditorView } from "./view";

export function editorActions(view: EditorView, field: HTMLElement, choose: () => void) {
  const isComplete = () => view.frame.missing.length === 0;
  const isReady = () => isComplete() && view.frame.mistyped.length === 0;
  const canTuck = () => !isComplete() && !view.frame.canSendHome;
  const opensWidget = { isEnabled: isReady, isOffered: () => view.canOpen };
  const behaviours: Behaviours<typeof EDITOR> = {
    screenshot: { run: choose },
    rules: { run: view.opener("Rules", rules) },
    clear: { run: () => view.clear() },
    undo: { isEnabled: () => view.frame.canUndo },
    redo: { isEnabled: () => view.frame.canRedo },
    copyBoard: { run: view.opener("Copy", asText), isEnabled: isReady },
    help: { run: view.opener("Help", () => helpContent(TIPS, EDITOR, view.piles)) },
    type: { run: () => field.focus() },
    takeBack: { run: () => view.gesture(() => putBack(view)) },
    fill: { isEnabled: () => !isComplete() },
    restHome: { isEnabled: () => view.frame.canSendHome, isOffered: () => !canTuck() },
    tuck: { isOffered: canTuck },
    ask: { isOffered: isReady, isEnabled: () => !view.work, isPrimary: true },
    analyse: opensWidget,
    playPosition: opensWidget,
  };
  return new Actions(EDITOR, behaviours, (intent) => view.request(intent));
}
