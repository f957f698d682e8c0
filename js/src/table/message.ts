/** The table's message is the hint, an offer, or what stands in the way of play. */

import type { Message } from "../shared/message";
import type { TableView } from "./view";

export function currentMessage(view: TableView): Message | Message[] {
  const { frame } = view;
  if (frame.thinking) return { tone: "wait", text: "Thinking…" };
  if (frame.hint) {
    const { kind, text, undos, plan } = frame.hint;
    if (frame.hint.mistake && !view.task) return { tone: "", text: "" }; // Its box tells it all.
    if (undos) return { tone: "hint", text, offer: ["Go back", { do: "undo", count: undos }] };
    return { tone: kind === "error" ? "error" : "hint", text, plan };
  }
  if (frame.canFinish) {
    return { tone: "hint", text: "Every card can go home.", offer: ["Finish", { do: "finish" }] };
  }
  return [...remarks(view), ...offers(view)];
}

function remarks({ frame, tableFrame }: TableView): Message[] {
  if (tableFrame?.isDayWon && !frame.canUndo && !frame.notice) {
    return [{ tone: "correct", text: "You have won this daily deal. You can play it again." }];
  }
  if (frame.status.level === "unsolvable" && !frame.canUndo) {
    return [{ tone: "refusal", text: "This deal cannot be won, but you are welcome to try." }];
  }
  if (!frame.won && Object.values(frame.destinations.targets).every((targets) => !targets.length)) {
    return [{ tone: "refusal", text: "No legal move is left. Undo, or ask for a hint." }];
  }
  return frame.notice ? [{ tone: "refusal", text: frame.notice }] : [];
}

function offers({ tableFrame }: TableView): Message[] {
  return [tableFrame?.resumable, tableFrame?.resumableOfDeal].flatMap((game) =>
    game
      ? { tone: "hint", text: game.text, offer: ["Continue", { do: "continue", save: game.save }] }
      : [],
  );
}
