/** A mouse, a pen or a finger handles cards by taps, double taps and drags. */

import type { Board } from "./board";
import { landing, pileOf, stackOf, targetOf } from "./piles";
import type { Selection } from "./selection";
import { Taps } from "./taps";

const SLOP = { mouse: 4, other: 9 };

interface Press {
  event: PointerEvent;
  card: string | undefined;
  pile: string | undefined;
  dragged: HTMLElement[];
}

/** `gesture` runs an action once the destinations are current, which may be later, and redraws. */
export function listenToPointer(
  board: Board,
  selection: Selection,
  gesture: (action: () => void) => void,
  signal: AbortSignal,
): void {
  const { owner } = selection;
  const felt = board.element;
  let press: Press | null = null;
  const taps = new Taps(selection);

  const on = (type: `pointer${"down" | "move" | "up" | "cancel"}`, f: (e: PointerEvent) => void) =>
    felt.addEventListener(type, f, { signal });

  on("pointerdown", (event) => {
    const target = event.target as Element;
    if (event.button !== 0 || !event.isPrimary || target.closest("button")) return;
    press = { event, ...board.find(target), dragged: [] };
    selection.cursor = null;
    board.finishAnimation();
  });

  on("pointermove", (event) => {
    if (!press?.card || event.pointerId !== press.event.pointerId) return;
    if (event.buttons === 0) return cancel();
    const { card } = press;
    const [x, y] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
    if (!press.dragged.length) {
      if (Math.hypot(x, y) < (event.pointerType === "mouse" ? SLOP.mouse : SLOP.other)) return;
      // If the gesture has to wait, it is not yet known whether the card can be picked up.
      let isRefused = false;
      gesture(() => {
        selection.pickUp(card);
        isRefused = !selection.held;
      });
      if (isRefused) return cancel();
      press.dragged = stackOf(board.shown, card).flatMap((name) => board.cards.get(name) ?? []);
      felt.setPointerCapture(event.pointerId);
    }
    for (const element of press.dragged) {
      element.classList.add("fc-dragged");
      element.style.translate = `${x}px ${y}px`;
    }
  });

  on("pointerup", (event) => {
    if (!press || event.pointerId !== press.event.pointerId) return;
    const { card, pile, dragged } = press;
    if (card && dragged[0]) {
      const onto = pileUnder(board, selection, card, dragged[0].getBoundingClientRect());
      const lands = onto && onto !== pileOf(board.shown, card);
      release();
      gesture(() => {
        selection.held = null;
        if (lands) selection.move({ card, to: targetOf(onto) });
        else if (!onto) owner.onDropOutside?.(card, event);
      });
      board.show(owner.piles());
      return;
    }
    press = null;
    gesture(() => taps.tap(card, pile, event));
  });

  on("pointercancel", cancel);

  function release(): void {
    for (const element of press?.dragged ?? []) element.classList.add("fc-dropped");
    press = null;
  }

  function cancel(): void {
    const dragging = press?.dragged.length;
    release();
    if (!dragging) return;
    board.show(owner.piles());
    gesture(() => {
      selection.held = null;
    });
  }
}

/** Return the pile that a dragged card overlaps most, a legal one being preferred. */
function pileUnder(
  board: Board,
  { owner }: Selection,
  card: string,
  box: DOMRect,
): string | undefined {
  const legal = (owner.destinations().targets[card] ?? []).map((to) => landing({ card, to }));
  let [best, most]: [string | undefined, number] = [undefined, 0];
  for (const [pile, element] of board.piles) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const width = Math.min(right, box.right) - Math.max(left, box.left);
    const height = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    const area = Math.max(width, 0) * Math.max(height, 0) * (legal.includes(pile) ? 3 : 1);
    if (area > most) [best, most] = [pile, area];
  }
  return best;
}
