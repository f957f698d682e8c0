/** A tap picks a card up or puts it down, and a double tap moves it. */

import { isObvious, type Selection } from "./selection";

const DOUBLE_TAP_MS = 450;
/** A finger that comes down again within this many pixels has not gone anywhere else. */
const SAME_SPOT = 12;

export type Tap = Pick<PointerEvent, "clientX" | "clientY" | "timeStamp" | "pointerType">;

export class Taps {
  /** `card` is the one that the last tap took up, let go, or found no place on. */
  private last: { tap: Tap; card?: string; hasMoved?: boolean } | null = null;

  constructor(private readonly selection: Selection) {}

  tap(card: string | undefined, pile: string | undefined, tap: Tap): void {
    const { selection } = this;
    const last =
      this.last && tap.timeStamp - this.last.tap.timeStamp < DOUBLE_TAP_MS ? this.last : null;
    const isOnSpot =
      last &&
      tap.pointerType !== "mouse" &&
      Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY) < SAME_SPOT;
    // One tap too many would take up the card that the move has just put under the finger.
    if (last?.hasMoved && isOnSpot) return;
    if (card && selection.held && selection.owner.onSecondTap?.(selection.held.card, card)) {
      this.last = { tap, hasMoved: true };
    } else if (last?.card && (last.card === card || isOnSpot)) {
      this.last = { tap, hasMoved: true };
      if (isObvious(selection.owner.doubleTap?.(), tap.pointerType))
        selection.moveObviously(last.card);
      else selection.move({ card: last.card, to: "h" });
    } else if (pile && selection.source && pile !== selection.source) {
      // If the held card does not go there, this may be the first half of a double tap.
      const hasMoved = pile in selection.targets;
      this.last = card && !hasMoved ? { tap, card } : { tap, hasMoved };
      selection.putOn(pile);
    } else if (card && card !== selection.held?.card) {
      selection.pickUp(card);
      this.last = selection.held && { tap, card };
    } else {
      selection.held = null;
      this.last = card ? { tap, card } : null;
    }
  }
}
