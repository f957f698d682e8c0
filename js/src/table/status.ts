/** The status line names the deal, counts moves and time, and says how to use the keys. */

import { h, setText } from "../shared/dom";
import { clock, moves } from "../shared/format";
import type { Part } from "../shared/view";
import { coachBadge } from "./coach";
import type { TableView } from "./view";

export function statusLine(view: TableView, signal: AbortSignal): Part {
  const [deal, rules] = [h("b"), h("span")];
  const daily = h("span", { class: "fc-daily" });
  const [count, time] = [h("span", { class: "fc-moves" }), h("span", { class: "fc-time" })];
  const [level, coach] = [h("span", { class: "fc-level" }), coachBadge(view)];
  const why =
    "A hint, a solution, the coach or a review was shown. A win counts, but sets no best.";
  const assisted = h("span", { class: "fc-assisted", title: why }, "With help");
  const won = h("span", { class: "fc-day-won" }, "✓ Won");
  const keys = h(
    "span",
    { class: "fc-key-tip" },
    h("span", {}, "For keys, click here"),
    " ",
    h("span", {}, "or press Shift+Tab"),
  );
  count.title = "A run counts as one move, and a card sent home as none";
  const isTable = view.frame.mode === "table";
  const parts = isTable
    ? [
        h("div", {}, deal, level, h("span", { class: "fc-rules" }, daily, rules), keys),
        h("div", {}, coach.element, won, assisted, count, time),
      ]
    : [h("div", {}, keys), h("div", {}, count)];
  const element = h("div", { class: "fc-status" }, ...parts);
  let seen = { status: view.frame.status, at: performance.now() };
  const update = () => {
    const { status } = view.frame;
    if (status !== seen.status) seen = { status, at: performance.now() };
    const since = status.running ? (performance.now() - seen.at) / 1000 : 0;
    setText(deal, status.number === null ? "Your board" : `Deal ${status.number}`);
    setText(rules, status.date ?? status.rules);
    setText(daily, status.date ? "Daily deal of " : "");
    setText(
      level,
      (status.level ?? "").replace(/^./, (first) => first.toUpperCase()),
    );
    level.dataset.level = status.level ?? "";
    won.hidden = !view.tableFrame?.isDayWon;
    assisted.hidden = !status.assisted;
    setText(count, moves(status.moves));
    if (view.connection.health !== "dead") setText(time, clock(status.seconds + since));
    coach.update();
    element.classList.toggle("fc-coached", isTable && !coach.element.hidden);
  };
  const timer = setInterval(update, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { element, update };
}
