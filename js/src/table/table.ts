/** The view of a Table, a Lesson or a Puzzle wires the board and its parts to Python's frames. */

import { listenToPointer } from "../board/pointer";
import { type ParentProps, showChildren } from "../shared/child";
import { h, widgetRoot } from "../shared/dom";
import { revealOnTab } from "../shared/focus";
import { claimInput, listen, widget } from "../shared/host";
import { messageLine } from "../shared/message";
import { tableActions } from "./actions";
import { winBanner } from "./banner";
import { taskBrief } from "./exercise/brief";
import { workedExample } from "./exercise/example";
import { feedbackBox } from "./exercise/feedback";
import { isAskingName } from "./exercise/student";
import { currentMessage } from "./message";
import { listenForScreenshots } from "./panels/screenshot";
import { reportPresence } from "./presence";
import { replaySlot } from "./replay-slot";
import { statusLine } from "./status";
import { toolbar } from "./toolbar";
import { type Model, type Setting, TableView } from "./view";
import { whyBox } from "./why";

function render(props: ParentProps & { model: Model }, signal: AbortSignal): void {
  const { model, el }: { model: Model; el: HTMLElement } = props;
  const label = "FreeCell table. Press the question mark for the rules and keys.";
  const root = widgetRoot("freecell-table", label);
  const view = new TableView(model, root, draw, signal);
  const { board, selection, connection, panels } = view;
  const [actions, example] = [tableActions(view), workedExample(view, signal)];
  const [tools, status] = [toolbar(view, actions), statusLine(view, signal)];
  const [message, banner, brief] = [
    messageLine(view, () => currentMessage(view)),
    winBanner(view),
    taskBrief(view, example),
  ];
  const why = whyBox(view, signal);
  const [replay, feedback] = [replaySlot(view, signal), feedbackBox(view, why.element)];
  board.element.append(message.element);
  const stage = h(
    "div",
    { class: "fc-stage" },
    board.element,
    example.felt,
    banner.element,
    panels.element,
  );
  const table = h("div", { class: "fc-table" }, tools.element, example.bar, stage, status.element);
  const playing = h(
    "div",
    { "data-mode": view.frame.mode },
    brief.element,
    table,
    feedback.element,
  );
  if (!view.task) board.element.append(why.element);
  root.append(playing, replay.element, view.liveRegion);

  function draw(): void {
    const { frame } = view;
    why.update();
    board.mark({
      held: selection.cards,
      targets: selection.targets,
      lit: view.task?.highlight,
      shutIn: frame.hint?.shutIn,
      cursor: selection.cursor ?? undefined,
      arrow: (board.shown === frame.piles && frame.hint?.move) || undefined,
      ...why.marks(),
    });
    board.setMovable((card) => card in frame.destinations.targets);
    for (const part of [example, replay, actions, tools, status, message, banner, brief, feedback])
      part.update();
    for (const part of [board, tools, status]) part.element.hidden = Boolean(example.step());
    table.classList.toggle("fc-with-tools", !tools.element.hidden);
    playing.hidden = replay.isShowing();
    table.inert = isAskingName(view);
    for (const input of panels.element.querySelectorAll<HTMLInputElement>("[role=switch]")) {
      input.checked = view.isOn(input.name as Setting);
    }
    const player = panels.element.querySelector<HTMLSelectElement>(".fc-player select");
    if (player) player.value = model.get("player");
    root.dataset.revision = String(frame.revision);
    const active = selection.cursor && board.piles.get(selection.cursor)?.id;
    if (active) root.setAttribute("aria-activedescendant", active);
    else root.removeAttribute("aria-activedescendant");
  }

  function routeKey(event: KeyboardEvent): boolean {
    if (isAskingName(view)) return false;
    if (replay.isShowing()) return replay.onKey(event);
    if (example.step() && !panels.isOpen) return example.onKey(event);
    // After a choice in the trainer's list, the keys still play.
    const isUsed = view.onKey(event, actions, false);
    if (!panels.isOpen && actions.forKey(event)) root.classList.add("fc-keyboard");
    return isUsed;
  }

  for (const setting of ["autoplay", "sound", "coach", "goal_only", "player", "double_tap"])
    listen(model, { [`change:${setting}`]: view.redraw }, signal);
  root.addEventListener("pointerdown", ({ pointerType }) => {
    if (!panels.isOpen) view.pointerType = pointerType;
  });
  claimInput(root, routeKey, signal);
  revealOnTab(root, signal);
  listenToPointer(board, selection, (action) => view.gesture(action), signal);
  listenForScreenshots(view, signal);
  el.append(root);
  const back = { label: "Back to the game", onBack: () => connection.notify({ do: "back" }) };
  view.canOpen = showChildren(props, root, back, signal);
  board.show(view.piles, false);
  view.redraw();
  reportPresence(view, signal);
}

export default widget(render);
