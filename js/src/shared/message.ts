/** The message line says the one thing that matters most just now. */

import { button } from "./controls";
import { h, inPage, setText } from "./dom";
import type { Intent } from "./protocol";
import type { Part, View } from "./view";

export interface Message {
  text: string;
  tone: string;
  plan?: string | null;
  offer?: [string, Intent];
}

/** Return what has gone wrong with the last gesture or the kernel, if anything has. */
export function trouble({ connection, complaint }: View): Message | null {
  if (connection.health === "dead") {
    return {
      tone: "error",
      text: inPage()
        ? "The game has stopped. Reload the page to go on."
        : "The kernel is gone. Run this cell again to go on.",
    };
  }
  if (connection.health === "slow") {
    return {
      tone: "wait",
      text: inPage()
        ? "One moment. Your moves are waiting their turn."
        : "The kernel is busy or gone. Your moves wait for its answer.",
    };
  }
  return complaint;
}

export function messageLine(
  view: View,
  current: () => Message,
  urgent = () => trouble(view),
): Part {
  const [plan, text] = [h("b"), h("span")];
  let offer: Message["offer"];
  // Unlike `view.accept`, this keeps the focus, since the next message may make the same offer.
  const accept = button("", () => offer && !view.connection.isWaiting && view.request(offer[1]));
  const bubble = h("div", {}, h("span", { role: "status" }, plan, text), accept);
  const update = () => {
    const message = urgent() ?? current();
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
