/** The message line says the one thing that matters most just now. */

import { button } from "./controls";
import { h, inPage, keepFocus, setText } from "./dom";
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

/** Several messages stand one above the other, and trouble takes the place of them all. */
export function messageLine(
  view: View,
  current: () => Message | Message[],
  urgent = () => trouble(view),
): Part {
  const element = h("div", { class: "fc-message" });
  const bubbles = [bubble(view, element)];
  const update = () => {
    const messages = [urgent() ?? current()].flat();
    if (!messages.length) messages.push({ text: "", tone: "" });
    for (const gone of bubbles.splice(messages.length)) {
      keepFocus(gone.element);
      gone.element.remove();
    }
    messages.forEach((message, at) => {
      bubbles[at] ??= bubble(view, element);
      bubbles[at].show(message);
    });
  };
  return { element, update };
}

function bubble(view: View, line: HTMLElement) {
  const [plan, text] = [h("b"), h("span")];
  let offer: Message["offer"];
  // Unlike `view.accept`, this keeps the focus, since the next message may make the same offer.
  const accept = button("", () => offer && !view.connection.isWaiting && view.request(offer[1]));
  const element = h("div", {}, h("span", { role: "status" }, plan, text), accept);
  line.append(element);
  const show = (message: Message) => {
    offer = message.offer;
    setText(plan, message.plan ? `${message.plan} ` : "");
    setText(text, message.text);
    setText(accept, offer?.[0] ?? "");
    if (!offer && accept.matches(":focus")) view.focus();
    accept.hidden = !offer;
    element.dataset.tone = message.tone;
  };
  return { element, show };
}
