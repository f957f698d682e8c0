/** The coach's badge says whether the game can be won. */

import { h, setText } from "../shared/dom";
import type { Part, TableView } from "./view";

const BADGES = { winning: "✓ Can be won", losing: "✕ Cannot be won", unknown: "? Not known" };

export function coachBadge(view: TableView): Part {
  const element = h("span", { class: "fc-coach", role: "status" });
  const update = () => {
    const { frame, piles } = view;
    // While a move is unconfirmed, the frame's verdict is on the position before it.
    const coach = piles === frame.piles ? view.tableFrame?.coach : null;
    const verdict = coach && (coach.final || coach.verdict !== "unknown") ? coach.verdict : null;
    element.hidden = !view.model.get("coach") || frame.won;
    element.dataset.outlook = verdict ?? "";
    setText(element, verdict ? BADGES[verdict] : "Thinking…");
  };
  return { element, update };
}
