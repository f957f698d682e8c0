/** The Table widget: it wires the board, the input and the chrome to one frame from Python. */

import { Board } from "./board";
import { celebrate } from "./celebrate";
import { messageLine, statusLine, toolbar, winBanner } from "./chrome";
import { h } from "./dom";
import { outlooks, request } from "./hand";
import { claimInput, listen, widget } from "./host";
import { onKey } from "./keys";
import { Link } from "./link";
import { Panels } from "./panels";
import { cardName, landing, pileName, stackOf } from "./piles";
import { listenToPointer } from "./pointer";
import type { Answer, Frame, Model } from "./protocol";
import { Replay } from "./replay";
import { Sound } from "./sound";
import type { State } from "./state";
import { coachBadge, taskBrief } from "./teaching";

function render({ model, el }: { model: Model; el: HTMLElement }, signal: AbortSignal): void {
  const root = h("div", {
    class: "freecell-table fc-widget",
    tabindex: "0",
    role: "application",
    "aria-label": "FreeCell table. Press the question mark for the rules and keys.",
  });
  const spoken = h("div", { class: "fc-spoken", "aria-live": "polite" });
  const board = new Board(model.get("_sprite"), signal, true);
  const state: State = {
    frame: model.get("_frame"),
    piles: model.get("_frame").piles,
    held: null,
    cursor: null,
    complaint: null,
    root,
    board,
    link: new Link(model, onAnswer, redraw),
    sound: new Sound(() => model.get("sound")),
    announce: (text) => spoken.replaceChildren(h("span", {}, text)),
    render: redraw,
  };
  const panels = new Panels(root);
  const [tools, status] = [toolbar(state, model, panels), statusLine(state, panels, signal)];
  const [message, banner] = [messageLine(state), winBanner(state, panels)];
  const [badge, brief] = [coachBadge(state, model), taskBrief(state)];
  status.element.querySelector(".fc-rules")?.after(badge.element);
  status.element.hidden = Boolean(state.frame.task);
  board.element.append(message.element);
  const stage = h("div", { class: "fc-stage" }, board.element, banner.element, panels.element);
  const playing = h("div", {}, brief.element, tools.element, stage, status.element);
  root.append(playing, spoken);
  let solution: { replay: Replay; life: AbortController } | null = null;

  /** Put the solution in the table's place, or the table back. */
  function showSolution(): void {
    const script = state.frame.solution;
    if (!script === !solution) return;
    if (root.matches(":focus-within")) root.focus({ preventScroll: true });
    solution?.life.abort();
    solution?.replay.element.remove();
    solution = null;
    playing.hidden = Boolean(script);
    if (!script) return;
    const follow = (index: number, part: number) => request(state, { do: "follow", index, part });
    const own = new AbortController();
    const replay = new Replay(script, model.get("_sprite"), AbortSignal.any([signal, own.signal]), {
      play: follow,
      close: () => request(state, { do: "dismiss" }),
    });
    solution = { replay, life: own };
    root.append(replay.element);
  }

  function redraw(): void {
    const { frame, held, cursor, link } = state;
    board.mark({
      held: held ? stackOf(state.piles, held.card) : [],
      targets: outlooks(state),
      lit: frame.task?.highlight,
      cursor: cursor ?? undefined,
      arrow: (board.shown === frame.piles && frame.hint?.step) || undefined,
    });
    for (const [card, element] of board.cards) {
      element.classList.toggle("fc-free", card in frame.targets);
    }
    showSolution();
    for (const part of [tools, status, message, banner, badge, brief]) part.update();
    for (const input of panels.element.querySelectorAll<HTMLInputElement>("[role=switch]")) {
      input.checked = model.get(input.name as "sound");
    }
    root.classList.toggle("fc-four", model.get("four_colour"));
    root.dataset.waiting = String(link.waiting);
    root.dataset.revision = String(frame.revision);
    const active = cursor && board.piles.get(cursor)?.id;
    if (active) root.setAttribute("aria-activedescendant", active);
    else root.removeAttribute("aria-activedescendant");
  }

  function onFrame(): void {
    const [last, frame] = [state.frame, model.get("_frame")];
    // The same position keeps the same piles, which is how the board is known to have caught up.
    state.frame = frame.revision === last.revision ? { ...frame, piles: last.piles } : frame;
    if (frame.revision !== last.revision) advance(state, last);
    if (frame.status.paused && !document.hidden) state.link.attend(true);
    state.link.settle();
    redraw();
  }

  function onAnswer(answer: Answer | null): void {
    if (state.piles !== state.frame.piles) {
      state.piles = state.frame.piles;
      board.show(state.piles);
    }
    if (answer?.refusal) state.complaint = { text: answer.refusal, tone: "refusal" };
    if (answer?.error) state.complaint = { text: answer.error, tone: "error" };
    redraw();
  }

  function route(event: KeyboardEvent): boolean {
    if (solution) return solution.replay.onKey(event);
    if (panels.isOpen) {
      if (event.key === "Escape") panels.close();
      return event.key === "Escape";
    }
    const target = event.target as Element;
    if (target !== root && (target.matches("input") || ["Enter", " "].includes(event.key)))
      return false;
    const opener = { "?": ".fc-help", n: ".fc-deal" }[event.key];
    if (!opener || event.ctrlKey || event.metaKey) return onKey(state, event);
    root.querySelector<HTMLElement>(opener)?.click();
    return true;
  }

  const settings = {
    "change:four_colour": redraw,
    "change:autoplay": redraw,
    "change:sound": redraw,
    "change:coach": redraw,
  };
  const receive = (answer: Answer) => state.link.receive(answer);
  listen(model, { ...settings, "change:_frame": onFrame, "msg:custom": receive }, signal);
  claimInput(root, route, signal);
  listenToPointer(state, signal);
  el.append(root);
  board.show(state.piles, false);
  redraw();
  state.link.attend(true);
  document.addEventListener("visibilitychange", () => state.link.attend(!document.hidden), {
    signal,
  });

  signal.addEventListener("abort", () => {
    state.link.attend(false);
    state.link.close();
    state.sound.close();
  });
}

/** Take the view from the last frame's position to the new one's. */
function advance(state: State, last: Frame): void {
  const { frame, board, sound } = state;
  board.hurry();
  state.piles = frame.piles;
  state.held = state.complaint = null;
  if (frame.deal !== last.deal) {
    state.cursor = null;
    board.deal(frame.piles);
    state.announce("New game.");
    return;
  }
  const steps = frame.revision === last.revision + 1 ? frame.steps : [];
  const said = steps
    .slice(0, 8)
    .map((step) => `${cardName(step.card)} to ${pileName(landing(step))}.`);
  state.announce(frame.won ? "You won!" : said.join(" ") || `Now at move ${frame.status.moves}.`);
  if (!steps.length) sound.flick();
  board.play(
    steps,
    frame.piles,
    (step) => sound.step(step),
    () => {
      if (state.frame.won) {
        celebrate(board);
        sound.win();
      }
      state.render();
    },
  );
}

export default widget(render);
