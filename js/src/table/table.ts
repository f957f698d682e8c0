/** The view of a Table, a Lesson or a Puzzle wires the board and its parts to Python's frames. */

import { listenToPointer } from "../board/pointer";
import { Replay } from "../replay/replay";
import { h } from "../shared/dom";
import { claimInput, listen, widget } from "../shared/host";
import { Panels } from "../shared/panels";
import type { Answer } from "../shared/protocol";
import { winBanner } from "./banner";
import { taskBrief } from "./brief";
import { coachBadge } from "./coach";
import { onKey } from "./keys";
import { messageLine } from "./message";
import { statusLine } from "./status";
import { toolbar } from "./toolbar";
import { type Model, type Setting, TableView } from "./view";

function render({ model, el }: { model: Model; el: HTMLElement }, signal: AbortSignal): void {
  const root = h("div", {
    class: "freecell-table fc-widget",
    tabindex: "0",
    role: "application",
    "aria-label": "FreeCell table. Press the question mark for the rules and keys.",
  });
  const view = new TableView(model, root, redraw, signal);
  const { board, selection, connection } = view;
  const panels = new Panels(root);
  const [tools, status] = [toolbar(view, panels), statusLine(view, panels, signal)];
  const [message, banner] = [messageLine(view), winBanner(view, panels)];
  const [badge, brief] = [coachBadge(view), taskBrief(view)];
  status.element.querySelector(".fc-rules")?.after(badge.element);
  status.element.hidden = view.frame.mode === "exercise";
  board.element.append(message.element);
  const stage = h("div", { class: "fc-stage" }, board.element, banner.element, panels.element);
  const playing = h("div", {}, brief.element, tools.element, stage, status.element);
  root.append(playing, view.liveRegion);
  let shown: { id: number; replay: Replay; life: AbortController } | null = null;

  /** Put a solution or a review in the table's place, or the table back. */
  function showReplay(): void {
    const wanted = view.frame.replay;
    if (wanted?.id === shown?.id) return;
    if (root.matches(":focus-within")) view.focus();
    shown?.life.abort();
    shown?.replay.element.remove();
    shown = null;
    playing.hidden = Boolean(wanted);
    if (!wanted) return;
    const [{ id, line }, life] = [wanted, new AbortController()];
    const replay = new Replay(line, model.get("_sprite"), AbortSignal.any([signal, life.signal]), {
      play: (index, step) => view.request({ do: "follow", replay: id, index, step }),
      close: () => view.request({ do: "dismiss", replay: id }),
    });
    shown = { id, replay, life };
    root.append(replay.element);
  }

  function redraw(): void {
    const { frame } = view;
    board.mark({
      held: selection.cards,
      targets: selection.targets,
      lit: frame.mode === "exercise" ? frame.task.highlight : [],
      cursor: selection.cursor ?? undefined,
      arrow: (board.shown === frame.piles && frame.hint?.move) || undefined,
    });
    for (const [card, element] of board.cards) {
      element.classList.toggle("fc-free", card in frame.destinations.targets);
    }
    showReplay();
    for (const part of [tools, status, message, banner, badge, brief]) part.update();
    for (const input of panels.element.querySelectorAll<HTMLInputElement>("[role=switch]")) {
      input.checked = model.get(input.name as Setting);
    }
    root.classList.toggle("fc-four", model.get("four_colour"));
    root.dataset.waiting = String(connection.isWaiting);
    root.dataset.revision = String(frame.revision);
    const active = selection.cursor && board.piles.get(selection.cursor)?.id;
    if (active) root.setAttribute("aria-activedescendant", active);
    else root.removeAttribute("aria-activedescendant");
  }

  function routeKey(event: KeyboardEvent): boolean {
    if (shown) return shown.replay.onKey(event);
    if (panels.isOpen) {
      if (event.key === "Escape") panels.close();
      return event.key === "Escape";
    }
    const target = event.target as Element;
    if (target !== root && (target.matches("input") || ["Enter", " "].includes(event.key)))
      return false;
    const opener = { "?": ".fc-help", n: ".fc-deal" }[event.key];
    if (!opener || event.ctrlKey || event.metaKey) return onKey(view, event);
    root.querySelector<HTMLElement>(opener)?.click();
    return true;
  }

  const reportVisible = (visible: boolean) => connection.notify({ do: "visible", visible });
  const listeners = {
    "change:four_colour": redraw,
    "change:autoplay": redraw,
    "change:sound": redraw,
    "change:coach": redraw,
    "change:_frame": () => {
      // Another view may have paused the clock when it went out of sight.
      if (model.get("_frame").status.paused && !document.hidden) reportVisible(true);
      view.onFrame();
    },
    "msg:custom": (answer: Answer) => connection.receive(answer),
  };
  listen(model, listeners, signal);
  claimInput(root, routeKey, signal);
  listenToPointer(board, selection, (action) => view.gesture(action), signal);
  el.append(root);
  board.show(view.piles, false);
  redraw();
  reportVisible(true);
  document.addEventListener("visibilitychange", () => reportVisible(!document.hidden), { signal });
  signal.addEventListener("abort", () => reportVisible(false));
}

export default widget(render);
