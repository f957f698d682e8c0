/** The BoardEditor's view has the board, a tray of the missing cards, and a field to type in. */

import { targetOf } from "../board/piles";
import { listenToPointer } from "../board/pointer";
import { type ParentProps, showChildren } from "../shared/child";
import { h, widgetRoot } from "../shared/dom";
import { gamesLeft } from "../shared/games-left";
import { claimInput, widget } from "../shared/host";
import { type Message, messageLine } from "../shared/message";
import { editorActions } from "./actions";
import { tray } from "./tray";
import { typing } from "./typing";
import { EditorView, type Model } from "./view";

function currentMessage({ frame }: EditorView): Message {
  if (frame.notice) return { tone: "refusal", text: frame.notice };
  if (frame.canRestore && !frame.canUndo) {
    return {
      tone: "hint",
      text: "You set up another position before.",
      offer: ["Bring it back", { do: "restore" }],
    };
  }
  return { tone: frame.missing.length ? "hint" : "correct", text: frame.status };
}

function render(props: ParentProps & { model: Model }, signal: AbortSignal): void {
  const { model, el }: { model: Model; el: HTMLElement } = props;
  const label = "FreeCell board editor. Press the question mark for help.";
  const root = widgetRoot("freecell-editor", label);
  const view = new EditorView(model, root, draw, signal);
  const { board, selection, connection, panels } = view;
  const [cards, typed] = [tray(view), typing(view)];
  const actions = editorActions(view, typed.field);
  const groups = actions.groups("left", "middle", "right");
  const top = h("div", { class: "fc-toolbar fc-editor-tools" }, ...groups);
  const buttons = [...actions.group("complete"), h("span"), ...actions.group("use")];
  const bottom = h("div", { class: "fc-row fc-editor-actions" }, ...buttons);
  const message = messageLine(view, () => currentMessage(view));
  board.element.append(message.element);
  const foot = h("div", { class: "fc-editor-foot" }, typed.element, bottom);
  const body = h("div", { class: "fc-editor-body" }, board.element, cards.element, foot);
  const left = gamesLeft((intent) => view.request(intent));
  root.append(top, h("div", { class: "fc-stage" }, body, panels.element), view.liveRegion);
  root.prepend(left.element);

  function draw(): void {
    board.mark({ held: selection.cards });
    board.setMovable(() => true);
    for (const [pile, element] of board.piles)
      element.classList.toggle("fc-chosen", targetOf(pile) === view.pile);
    for (const part of [actions, cards, typed, message]) part.update();
    left.show(view.canOpen ? view.frame.unfinished : []);
  }

  board.element.addEventListener("pointerdown", ({ target }) => {
    const { pile } = board.find(target as Element);
    if (!pile) return;
    view.gesture(() => {
      view.pile = targetOf(pile);
    });
  });
  claimInput(root, (event) => view.onKey(event, actions), signal);
  listenToPointer(board, selection, (action) => view.gesture(action), signal);
  el.append(root);
  const back = { label: "Back to the editor", onBack: () => connection.notify({ do: "back" }) };
  view.canOpen = showChildren(props, root, back, signal);
  board.show(view.piles, false);
  view.redraw();
}

export default widget(render);
