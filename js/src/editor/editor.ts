/** The BoardEditor's view has the board, a tray of the missing cards, and a field to type in. */

import { boardAction, keyName } from "../board/keys";
import { targetOf } from "../board/piles";
import { listenToPointer } from "../board/pointer";
import { type ParentProps, showChildren } from "../shared/child";
import { button, enable, type Icon, plainButton, tool } from "../shared/controls";
import { h } from "../shared/dom";
import { gamesLeft } from "../shared/games-left";
import { claimInput, listen, widget } from "../shared/host";
import { type Message, messageLine } from "../shared/message";
import type { Answer, Intent } from "../shared/protocol";
import type { Part } from "../shared/view";
import { asText, help, rules } from "./panels";
import { putBack, tray } from "./tray";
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

function controls(view: EditorView): {
  top: HTMLElement;
  bottom: HTMLElement;
  update: Part["update"];
} {
  const ask = (intent: Intent) => () => view.request(intent);
  const opener = (icon: Icon, title: string, content: (view: EditorView) => Node[]) =>
    tool(icon, title, () => view.panels.toggle(title, () => content(view)));
  const [undo, redo] = [
    tool("undo", "Undo", ask({ do: "undo" }), "Z"),
    tool("redo", "Redo", ask({ do: "redo" }), "Shift+Z"),
  ];
  const clear = tool("delete", "Clear", ask({ do: "restart" }));
  const copy = opener("copy", "Copy", asText);
  const [fill, home] = [
    plainButton("Fill at random", ask({ do: "fill" })),
    plainButton("Send the rest home", ask({ do: "restHome" })),
  ];
  const [analyse, play] = [
    plainButton("Analyse", ask({ do: "study" })),
    button("Play", ask({ do: "play" })),
  ];
  const top = h(
    "div",
    { class: "fc-toolbar fc-editor-tools" },
    h("div", {}, opener("settings", "Rules", rules), clear),
    h("div", {}, undo, redo),
    h("div", {}, copy, opener("help", "Help", help)),
  );
  const bottom = h(
    "div",
    { class: "fc-row fc-editor-actions" },
    fill,
    home,
    h("span"),
    analyse,
    play,
  );
  const update = () => {
    const { missing, canUndo, canRedo, canSendHome } = view.frame;
    enable(undo, canUndo);
    enable(redo, canRedo);
    enable(fill, missing.length > 0);
    enable(home, canSendHome);
    for (const element of [copy, analyse, play]) enable(element, missing.length === 0);
    analyse.hidden = play.hidden = !view.canOpen;
  };
  return { top, bottom, update };
}

function render(props: ParentProps & { model: Model }, signal: AbortSignal): void {
  const { model, el }: { model: Model; el: HTMLElement } = props;
  const root = h("div", {
    class: "freecell-editor fc-widget",
    tabindex: "0",
    role: "application",
    "aria-label": "FreeCell board editor. Press the question mark for help.",
  });
  const view = new EditorView(model, root, redraw, signal);
  const { board, selection, connection, panels } = view;
  const [buttons, cards, typed] = [controls(view), tray(view), typing(view)];
  const message = messageLine(view, () => currentMessage(view));
  board.element.append(message.element);
  const foot = h("div", { class: "fc-editor-foot" }, typed.element, buttons.bottom);
  const body = h("div", { class: "fc-editor-body" }, board.element, cards.element, foot);
  const left = gamesLeft((intent) => view.request(intent));
  root.append(buttons.top, h("div", { class: "fc-stage" }, body, panels.element), view.liveRegion);
  root.prepend(left.element);

  function redraw(): void {
    board.mark({ held: selection.cards });
    board.setMovable(() => true);
    for (const [pile, element] of board.piles)
      element.classList.toggle("fc-chosen", targetOf(pile) === view.pile);
    for (const part of [buttons, cards, typed, message]) part.update();
    left.show(view.canOpen ? view.frame.unfinished : []);
    root.classList.toggle("fc-four", model.get("four_colour"));
    root.dataset.waiting = String(connection.isWaiting);
  }

  function onKey(event: KeyboardEvent): boolean {
    const [key, target] = [keyName(event), event.target as Element];
    if (panels.isOpen) return panels.onKey(event);
    if (target.matches("input, select")) {
      if (key === "escape") view.focus();
      return key === "escape";
    }
    if (target.matches("button") && ["enter", " "].includes(key)) return false;
    if (key === "z") view.request({ do: event.shiftKey ? "redo" : "undo" });
    else if (event.ctrlKey || event.metaKey || event.altKey) return false;
    else if (event.key === "?") panels.toggle("Help", () => help(view));
    else if (key === "s") typed.field.focus();
    else if (key === "delete" || key === "backspace") view.gesture(() => putBack(view));
    else {
      const action =
        key === " " || key.startsWith("arrow")
          ? undefined
          : boardAction(selection, board.layout, key);
      if (!action) return false;
      view.focus();
      root.classList.add("fc-keyboard");
      view.gesture(action);
    }
    return true;
  }

  board.element.addEventListener("pointerdown", ({ target }) => {
    const { pile } = board.find(target as Element);
    if (!pile) return;
    view.gesture(() => {
      view.pile = targetOf(pile);
    });
  });
  const listeners = {
    "change:_frame": () => view.onFrame(),
    "change:four_colour": redraw,
    "msg:custom": (answer: Answer) => connection.receive(answer),
  };
  listen(model, listeners, signal);
  claimInput(root, onKey, signal);
  listenToPointer(board, selection, (action) => view.gesture(action), signal);
  el.append(root);
  const back = { label: "Back to the editor", onBack: () => connection.notify({ do: "back" }) };
  view.canOpen = showChildren(props, root, back, signal);
  board.show(view.piles, false);
  redraw();
}

export default widget(render);
