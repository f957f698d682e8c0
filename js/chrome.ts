/** What surrounds the cards: the toolbar, the message, the status line and the win banner. */

import { button, enable, type Icon, tool } from "./controls";
import { exchange, help, newGame, records, settings } from "./dialogs";
import { h, setText } from "./dom";
import { collect, gesture, request } from "./hand";
import type { Panels } from "./panels";
import type { Intent, Model } from "./protocol";
import type { State } from "./state";
import { clock, moves } from "./words";

export interface Part {
  element: HTMLElement;
  update(): void;
}

export function toolbar(state: State, model: Model, panels: Panels): Part {
  const asking = (intent: Intent) => () => {
    if (panels.isOpen) panels.close();
    request(state, intent);
  };
  const opener = (icon: Icon, label: string, content: () => Node[], title = label) =>
    tool(icon, label, () => panels.toggle(title, content));
  const restart = tool("restart", "Restart", asking({ do: "restart" }));
  const undo = tool("undo", "Undo", asking({ do: "undo" }), "Z");
  const redo = tool("redo", "Redo", asking({ do: "redo" }), "Shift+Z");
  const gather = tool("collect", "Collect", () => gesture(state, () => collect(state)), "C");
  const hint = tool("hint", "Hint", asking({ do: "hint" }), "H");
  const solve = tool("solution", "Show solution", asking({ do: "solve" }));
  const review = tool("review", "Review", asking({ do: "review" }));
  const deal = opener("deal", "New game", () => newGame(state, panels));
  const scores = opener("records", "Records", () => records(state));
  const options = opener("settings", "Settings", () => settings(model));
  const guide = opener("help", "Help", () => help(state), "How to play");
  const groups = state.frame.task
    ? [[restart], [undo, redo, gather, solve], [options, guide]]
    : [
        [deal, restart],
        [undo, redo, gather, hint, solve, review],
        [scores, options, guide],
      ];
  const element = h(
    "div",
    { class: "fc-toolbar" },
    ...groups.map((tools) => h("div", {}, ...tools)),
  );
  const update = () => {
    const { frame, link } = state;
    // While an answer is awaited the frame is out of date, so let the click wait its turn.
    enable(restart, frame.canUndo || frame.canRedo || link.waiting);
    enable(undo, frame.canUndo || link.waiting);
    enable(redo, frame.canRedo);
    enable(gather, frame.canCollect || frame.canFinish);
    enable(hint, !frame.won);
    enable(solve, !frame.won || Boolean(frame.task));
    enable(review, frame.canUndo);
    hint.classList.toggle("fc-thinking", frame.thinking);
  };
  return { element, update };
}

interface Message {
  text: string;
  tone: string;
  offer?: [string, Intent];
}

function currentMessage({ frame, link, complaint }: State): Message {
  if (link.health === "dead") {
    return { tone: "error", text: "The kernel is gone. Run this cell again to play." };
  }
  if (link.health === "slow") {
    return { tone: "wait", text: "The kernel is busy or gone. Your moves wait for its answer." };
  }
  if (complaint) return complaint;
  if (frame.thinking) return { tone: "wait", text: frame.progress || "Thinking…" };
  if (frame.hint) {
    const { kind, text, undos } = frame.hint;
    if (undos) return { tone: "hint", text, offer: ["Go back", { do: "undo", count: undos }] };
    return { tone: kind === "error" ? "error" : "hint", text };
  }
  if (frame.canFinish) {
    return { tone: "hint", text: "Every card can go home.", offer: ["Finish", { do: "finish" }] };
  }
  if (frame.resumable) {
    const { save, text } = frame.resumable;
    return { tone: "hint", text, offer: ["Continue", { do: "continue", save }] };
  }
  if (frame.status.level === "unsolvable" && !frame.canUndo) {
    return { tone: "refusal", text: "This deal cannot be won, but you are welcome to try." };
  }
  if (!frame.won && Object.values(frame.targets).every((targets) => !targets.length)) {
    return { tone: "refusal", text: "No legal move is left. Undo, or ask for a hint." };
  }
  return { tone: frame.notice ? "refusal" : "", text: frame.notice ?? "" };
}

export function messageLine(state: State): Part {
  const text = h("span", { role: "status" });
  let offer: Message["offer"];
  const accept = button("", () => offer && request(state, offer[1]));
  const bubble = h("div", {}, text, accept);
  const update = () => {
    const message = currentMessage(state);
    offer = message.offer;
    setText(text, message.text);
    setText(accept, offer?.[0] ?? "");
    if (!offer && accept.matches(":focus")) state.root.focus({ preventScroll: true });
    accept.hidden = !offer;
    bubble.dataset.tone = message.tone;
  };
  return { element: h("div", { class: "fc-message" }, bubble), update };
}

export function statusLine(state: State, panels: Panels, signal: AbortSignal): Part {
  const [deal, rules] = [h("b"), h("span", { class: "fc-rules" })];
  const [count, time] = [h("span", { class: "fc-moves" }), h("span", { class: "fc-time" })];
  const level = h("span", { class: "fc-level" });
  const copy = tool("copy", "Copy or paste", () =>
    panels.toggle("Copy and paste", () => exchange(state, panels)),
  );
  count.title = "A run counts as one move, and a card sent home as none";
  let seen = { status: state.frame.status, at: performance.now() };
  const update = () => {
    const { status } = state.frame;
    if (status !== seen.status) seen = { status, at: performance.now() };
    const since = status.running ? (performance.now() - seen.at) / 1000 : 0;
    setText(deal, status.number === null ? "Your board" : `Deal ${status.number}`);
    setText(rules, status.date ? `Daily deal of ${status.date}` : status.rules);
    setText(
      level,
      (status.level ?? "").replace(/^./, (first) => first.toUpperCase()),
    );
    level.dataset.level = status.level ?? "";
    setText(count, moves(status.moves));
    if (state.link.health !== "dead") setText(time, clock(status.seconds + since));
  };
  const ticker = setInterval(update, 250);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return {
    element: h("div", { class: "fc-status" }, deal, level, copy, rules, count, time),
    update,
  };
}

export function winBanner(state: State, panels: Panels): Part {
  const [result, bests] = [h("p"), h("p", { class: "fc-bests" })];
  const again = button("Play another", () =>
    panels.toggle("New game", () => newGame(state, panels)),
  );
  const element = h(
    "div",
    { class: "fc-banner", hidden: "" },
    h("b", {}, "You won!"),
    result,
    bests,
    h(
      "div",
      { class: "fc-row" },
      again,
      button("Review game", () => request(state, { do: "review" })),
    ),
  );
  const update = () => {
    const { won, status } = state.frame;
    const show = won && !state.frame.task && state.board.shown === state.piles;
    if (!show && element.matches(":focus-within")) state.root.focus({ preventScroll: true });
    element.hidden = !show;
    setText(
      result,
      `${moves(status.moves)} in ${clock(status.seconds)}${status.assisted ? ", with help" : ""}`,
    );
    setText(bests, state.frame.bests.join("\n"));
  };
  return { element, update };
}
