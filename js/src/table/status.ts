/** The status line names the deal, and counts moves and time. */

import { tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { clock, moves } from "../shared/format";
import type { Panels } from "../shared/panels";
import { exchange } from "./panels/exchange";
import type { Part, TableView } from "./view";

export function statusLine(view: TableView, panels: Panels, signal: AbortSignal): Part {
  const [deal, rules] = [h("b"), h("span", { class: "fc-rules" })];
  const [count, time] = [h("span", { class: "fc-moves" }), h("span", { class: "fc-time" })];
  const level = h("span", { class: "fc-level" });
  const copy = tool("copy", "Copy or paste", () =>
    panels.toggle("Copy and paste", () => exchange(view, panels)),
  );
  count.title = "A run counts as one move, and a card sent home as none";
  let seen = { status: view.frame.status, at: performance.now() };
  const update = () => {
    const { status } = view.frame;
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
    if (view.connection.health !== "dead") setText(time, clock(status.seconds + since));
  };
  const ticker = setInterval(update, 250);
  signal.addEventListener("abort", () => clearInterval(ticker));
  return {
    element: h("div", { class: "fc-status" }, deal, level, copy, rules, count, time),
    update,
  };
}
