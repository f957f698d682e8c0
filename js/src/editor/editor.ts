/** The BoardEditor's view has the board, the missing cards, a field to type in, and any screenshot. */

import { targetOf } from "../board/piles";
import { listenToPointer } from "../board/pointer";
import { type ParentProps, showChildren } from "../shared/child";
import { h, widgetRoot } from "../shared/dom";
import { revealOnTab } from "../shared/focus";
import { gamesLeft } from "../shared/games-left";
import { claimInput, widget } from "../shared/host";
import { callRoll } from "../shared/roll-call";
import { editorActions } from "./actions";
import { answerSlot } from "./answer";
import { greeting } from "./greeting";
import { Pictures } from "./pictures";
import { status } from "./status";
import { tray } from "./tray";
import { typing } from "./typing";
import { EditorView, type Model } from "./view";

const POLL_MS = 400;

function render(props: ParentProps & { model: Model }, signal: AbortSignal): void {
  const { model, el }: { model: Model; el: HTMLElement } = props;
  const label = "FreeCell board editor. Press the question mark for help.";
  const root = widgetRoot("freecell-editor", label);
  const view = new EditorView(model, root, draw, signal);
  const { board, selection, connection, panels } = view;
  const [cards, typed] = [tray(view), typing(view)];
  const pictures = new Pictures(view, signal);
  const actions = editorActions(view, typed.field, () => pictures.choose());
  const groups = actions.groups("left", "middle", "right");
  const top = h("div", { class: "fc-toolbar fc-editor-tools" }, ...groups);
  const buttons = [...actions.group("complete"), h("span"), ...actions.group("use")];
  const bottom = h("div", { class: "fc-row fc-editor-actions" }, ...buttons);
  const said = status(view, actions.group("ask")[0] as HTMLElement, typed.mend);
  const [hello, answer] = [
    greeting(view, pictures, typed.field),
    answerSlot(view, pictures, signal),
  ];
  board.element.append(hello.element);
  const foot = h("div", { class: "fc-editor-foot" }, typed.element, bottom);
  const body = h(
    "div",
    { class: "fc-editor-body" },
    pictures.element,
    board.element,
    said.element,
    cards.element,
    foot,
  );
  const left = gamesLeft((intent) => view.request(intent));
  root.append(top, h("div", { class: "fc-stage" }, body, panels.element));
  root.append(answer.element, pictures.chooser, view.liveRegion);
  root.prepend(left.element);

  function draw(): void {
    board.mark({ held: selection.cards });
    board.setMovable(() => true);
    for (const [pile, element] of board.piles)
      element.classList.toggle("fc-chosen", targetOf(pile) === view.pile);
    for (const [card, element] of board.cards) {
      element.classList.toggle("fc-doubtful", view.frame.doubts.includes(card));
      element.classList.toggle("fc-guessed", view.frame.guessed.includes(card));
    }
    root.classList.toggle("fc-whole", view.frame.missing.length === 0);
    for (const part of [actions, cards, typed, said, hello, pictures, answer]) part.update();
    left.show(view.canOpen ? view.frame.unfinished : []);
  }

  board.element.addEventListener("pointerdown", ({ target }) => {
    const { pile } = board.find(target as Element);
    if (!pile) return;
    view.gesture(() => {
      view.pile = targetOf(pile);
    });
  });
  const onKey = (event: KeyboardEvent) =>
    answer.isShowing() ? answer.onKey(event) : view.onKey(event, actions);
  claimInput(root, onKey, signal);
  revealOnTab(root, signal);
  // Some hosts drop what a thread sends, but deliver the answer to a message.
  const poll = () => view.frame.work && connection.health === "well" && connection.poll();
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  listenToPointer(board, selection, (action) => view.gesture(action), signal);
  el.append(root);
  const back = { label: "Back to the editor", onBack: () => connection.notify({ do: "back" }) };
  view.canOpen = showChildren(props, root, back, signal);
  board.show(view.piles, false);
  view.redraw();
  pictures.start();
  if (view.frame.unfinished.length) callRoll(model, connection, signal);
}

export default widget(render);
