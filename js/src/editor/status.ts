/** The status says what is still to be done, and offers the next step. */

import { cardLabel } from "../board/piles";
import { plainButton } from "../shared/controls";
import { h, inPage, keepFocus } from "../shared/dom";
import { type Message, messageLine, trouble } from "../shared/message";
import type { Part } from "../shared/view";
import type { EditorView } from "./view";

const WORK = { reading: "Reading the picture…", thinking: "Looking for a win…" };

/** Return what is going on or has gone wrong, if anything. */
export function news(view: EditorView): Message | null {
  // In a page, a picture waits for the reader to load. In a notebook, a slow kernel is busy.
  const { health } = view.connection;
  if (view.work && (health === "well" || (health === "slow" && inPage())))
    return { tone: "wait", text: WORK[view.work] };
  const { notice } = view.frame;
  return trouble(view) ?? (notice ? { tone: "refusal", text: notice } : null);
}

function currentMessage(view: EditorView): Message {
  const { frame } = view;
  const [text, held, [mistyped]] = [frame.status, view.selection.held, frame.mistyped];
  if (held) {
    const ways = "Tap another card to swap them, or an empty place to move it.";
    return { tone: "hint", text: `You hold the ${cardLabel(held.card)}. ${ways}` };
  }
  if (mistyped?.isClash) {
    const take = { do: "type", pile: mistyped.pile, text: mistyped.text, take: true } as const;
    return { tone: "refusal", text, offer: ["Move it here", take] };
  }
  if (mistyped) return { tone: "refusal", text };
  if (frame.couldBeHome)
    return { tone: "hint", text, offer: ["Yes, on the foundations", { do: "restHome" }] };
  if (frame.doubts.length && !frame.missing.length)
    return { tone: "hint", text, offer: ["All are right", { do: "confirm" }] };
  if (frame.canRestore && !frame.canUndo && !frame.picture) {
    const offer: Message["offer"] = ["Bring it back", { do: "restore" }];
    return { tone: "hint", text: "You set up another position before.", offer };
  }
  return { tone: frame.missing.length ? "hint" : "correct", text };
}

export function status(view: EditorView, ask: HTMLElement, mend: (pile: string) => void): Part {
  const message = messageLine(
    view,
    () => currentMessage(view),
    () => news(view),
  );
  const retype = plainButton("Type it again", () => mend(view.frame.mistyped[0]?.pile ?? "1"));
  const question = ask.textContent;
  const element = h("div", { class: "fc-editor-status" }, message.element, retype, ask);
  const update = () => {
    const { mistyped, isEarlier, canRestore, canUndo } = view.frame;
    message.update();
    if (!mistyped.length) keepFocus(retype);
    retype.hidden = !mistyped.length;
    ask.textContent = isEarlier ? "Find the way back" : question;
    // The greeting has said all that there is to say of an empty table.
    const isIdle = view.isEmpty && !news(view) && !mistyped.length && !(canRestore && !canUndo);
    element.classList.toggle("fc-idle", isIdle);
  };
  return { element, update };
}
