/** The tray has the cards that are missing. One is dragged to a pile, or tapped onto the chosen one. */

import { cardLabel, cardName, isRed, targetOf } from "../board/piles";
import { control } from "../shared/controls";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import type { EditorView } from "./view";

const SUITS = "CDHS";
const DECK = [..."A23456789TJQK"].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
const SLOP = 6;

export function tray(view: EditorView): Part {
  const element = h("div", { class: "fc-tray", role: "group", "aria-label": "Missing cards" });
  const buttons = DECK.map((card) => {
    const attributes = {
      type: "button",
      tabindex: "-1",
      "aria-label": cardName(card),
      "data-tray": card,
    };
    const button = h(
      "button",
      { ...attributes, class: isRed(card) ? "fc-red" : "" },
      cardLabel(card),
    );
    listenToDrag(view, button, card);
    return button;
  });
  element.append(
    ...buttons.map((button, at) => h("div", { "data-suit": SUITS.charAt(at % 4) }, button)),
  );
  // Where 52 cards would be too small for a finger, the style sheet shows one suit at a time.
  const suits = [...SUITS].map((suit) => {
    const attributes = { "aria-label": cardName(`A${suit}`).replace("ace of", "Show the") };
    return control(attributes, () => showSuit(suit), cardLabel(`A${suit}`).slice(1));
  });
  const showSuit = (chosen: string) => {
    element.dataset.suit = chosen;
    for (const [at, button] of suits.entries())
      button.setAttribute("aria-pressed", String(SUITS[at] === chosen));
  };
  showSuit("C");
  // A card that is held goes back to the tray with a tap there.
  element.addEventListener("click", ({ target }) => {
    if (!(target as Element).closest("button")) view.gesture(() => putBack(view));
  });
  const update = () => {
    const { missing, rules } = view.frame;
    buttons.forEach((button, at) => {
      button.hidden = !missing.includes(DECK[at] ?? "");
      if (button.parentElement) button.parentElement.hidden = at >= 4 * rules.ranks;
    });
  };
  return {
    element: h("div", { class: "fc-trays" }, h("div", { class: "fc-suits" }, ...suits), element),
    update,
  };
}

export function putBack(view: EditorView): void {
  if (view.selection.held) view.send({ do: "remove", card: view.selection.held.card });
}

function listenToDrag(view: EditorView, button: HTMLElement, card: string): void {
  let start: PointerEvent | null = null;
  let isDragged = false;
  const place = (to: () => string) =>
    view.gesture(() => {
      const held = view.selection.held?.card;
      if (held) view.swap(held, card);
      else view.move({ card, to: to() });
    });
  const drop = () => {
    [start, button.style.translate] = [null, ""];
    button.classList.remove("fc-dragged");
  };
  button.addEventListener("pointerdown", (event) => {
    [start, isDragged] = [event, false];
    button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointermove", (event) => {
    if (!start) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    isDragged ||= Math.hypot(x, y) > SLOP;
    button.classList.toggle("fc-dragged", isDragged);
    if (isDragged) button.style.translate = `${x}px ${y}px`;
  });
  button.addEventListener("pointerup", ({ clientX, clientY }) => {
    drop();
    const { pile } = view.board.find(
      (button.getRootNode() as Document).elementFromPoint(clientX, clientY),
    );
    if (!isDragged || !pile) return;
    view.selection.held = null;
    place(() => targetOf(pile));
  });
  button.addEventListener("pointercancel", drop);
  button.addEventListener("click", () => isDragged || place(() => view.pile));
}
