/** The message line says the one thing that matters most just now. */

import { button } from "../shared/controls";
import { h, setText } from "../shared/dom";
import type { Intent } from "../shared/protocol";
import type { Part, TableView } from "./view";

interface Message {
  text: string;
  tone: string;
  plan?: string | null;
  offer?: [string, Intent];
}

/** Return what has gone wrong with the last gesture or the kernel, if anything has. */
export function trouble({ connection, complaint }: TableView): Message | null {
  if (connection.health === "dead") {
    return { tone: "error", text: "The kernel is gone. Run this cell again to play." };
  }
  if (connection.health === "slow") {
    return { tone: "wait", text: "The kernel is busy or gone. Your moves wait for its answer." };
  }
  return complaint;
}

function currentMessage(view: TableView): Message {
  const { frame } = view;
  if (frame.thinking) return { tone: "wait", text: frame.progress || "Thinking…" };
  if (frame.hint) {
    const { kind, text, undos, plan } = frame.hint;
    if (undos) return { tone: "hint", text, offer: ["Go back", { do: "undo", count: undos }] };
    return { tone: kind === "error" ? "error" : "hint", text, plan };
  }
  if (frame.canFinish) {
    return { tone: "hint", text: "Every card can go home.", offer: ["Finish", { do: "finish" }] };
  }
  if (frame.mode === "table" && frame.resumable) {
    const { save, text } = frame.resumable;
    return { tone: "hint", text, offer: ["Continue", { do: "continue", save }] };
  }
  if (frame.status.level === "unsolvable" && !frame.canUndo) {
    return { tone: "refusal", text: "This deal cannot be won, but you are welcome to try." };
  }
  if (!frame.won && Object.values(frame.destinations.targets).every((targets) => !targets.length)) {
    return { tone: "refusal", text: "No legal move is left. Undo, or ask for a hint." };
  }
  return { tone: frame.notice ? "refusal" : "", text: frame.notice ?? "" };
}

export function messageLine(view: TableView): Part {
  const [plan, text] = [h("b"), h("span")];
  let offer: Message["offer"];
  const accept = button("", () => offer && view.accept(offer[1]));
  const bubble = h("div", {}, h("span", { role: "status" }, plan, text), accept);
  const update = () => {
    const message = trouble(view) ?? currentMessage(view);
    offer = message.offer;
    setText(plan, message.plan ? `${message.plan} ` : "");
    setText(text, message.text);
    setText(accept, offer?.[0] ?? "");
    if (!offer && accept.matches(":focus")) view.focus();
    accept.hidden = !offer;
    bubble.dataset.tone = message.tone;
  };
  return { element: h("div", { class: "fc-message" }, bubble), update };
}
