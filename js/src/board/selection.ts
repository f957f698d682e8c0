/** The selection is the cards that a player holds, and the pile that the arrow keys are on. */

import type { CardMove, Destinations, Piles } from "../shared/protocol";
import { cardLabel, cardName, landing, pileName, pileOf, stackOf, targetOf } from "./piles";

/** An owner says what may be done with the cards, and hears what the player does. */
export interface SelectionOwner {
  piles(): Piles;
  /** These may come from the rules of a game, or from an editor that allows anything. */
  destinations(): Destinations;
  /** Return a word for what a move leads to, such as the coach's verdict. */
  outlook?(move: CardMove): string | undefined;
  /** This is the setting: "obvious", "home", or "touch" for the first with a finger only. */
  doubleTap?(): string | undefined;
  onMove(move: CardMove): void;
  /** A card was tapped while another is held. Return whether that has been dealt with. */
  onSecondTap?(held: string, card: string): boolean;
  /** A card was dragged to where there is no pile. */
  onDropOutside?(card: string, event: PointerEvent): void;
  onRefusal(reason: string, card?: string): void;
  /** Tell a screen reader. */
  announce(text: string): void;
}

/** Return whether a double tap with this kind of pointer makes the obvious move. */
export const isObvious = (setting: string | undefined, pointerType: string): boolean =>
  setting === "obvious" || (setting !== "home" && pointerType !== "mouse");

export interface Held {
  card: string;
  /** It was picked by its column's key, so a destination may take as much of the run as fits. */
  takesWhatFits: boolean;
}

export class Selection {
  held: Held | null = null;
  cursor: string | null = null;

  constructor(readonly owner: SelectionOwner) {}

  /** The held card comes from this pile. */
  get source(): string | null {
    return this.held && pileOf(this.owner.piles(), this.held.card);
  }

  /** These are the held card and those on top of it. */
  get cards(): string[] {
    return this.held ? stackOf(this.owner.piles(), this.held.card) : [];
  }

  /** These piles take what is held. Each has the outlook of that move, or "". */
  get targets(): Record<string, string> {
    if (!this.held) return {};
    const cards = this.held.takesWhatFits ? this.liftable() : [this.held.card];
    const targets: Record<string, string> = {};
    for (const card of cards) {
      for (const to of this.owner.destinations().targets[card] ?? []) {
        targets[landing({ card, to })] ??= this.owner.outlook?.({ card, to }) ?? "";
      }
    }
    return targets;
  }

  pickUp(card: string, takesWhatFits = false): void {
    const reason = this.owner.destinations().fixed[card];
    if (reason) {
      this.refuse(reason, card);
      return;
    }
    this.held = { card, takesWhatFits };
    const size = this.cards.length > 1 ? `, ${this.cards.length} cards` : "";
    const places = Object.entries(this.targets).map(([pile, outlook]) =>
      `${pileName(pile)} ${outlook}`.trim(),
    );
    this.owner.announce(
      `Holding ${cardName(card)}${size}. Goes to ${places.join(", ") || "nowhere"}.`,
    );
  }

  putDown(): void {
    if (this.held) this.owner.announce("Put down.");
    this.held = null;
  }

  /** Put what is held on a pile, or back where it was. */
  putOn(pile: string): void {
    const [held, source, to] = [this.held, this.source, targetOf(pile)];
    this.held = null;
    if (!held || !source || pile === source) return;
    const fitting = held.takesWhatFits ? this.owner.destinations().fits[source]?.[to] : undefined;
    this.move({ card: fitting ?? held.card, to });
  }

  move(move: CardMove): void {
    const { targets, refusals, fixed } = this.owner.destinations();
    this.held = null;
    if (targets[move.card]?.includes(move.to)) this.owner.onMove(move);
    else this.refuse(fixed[move.card] ?? refusals[move.card]?.[move.to] ?? "", move.card);
  }

  /** Make the move that Python offers for a card. Without such offers, that is the move home. */
  moveObviously(card: string): void {
    const { obvious, fixed } = this.owner.destinations();
    const to = obvious ? obvious[card] : "h";
    if (to) this.move({ card, to });
    else this.refuse(fixed[card] ?? `The ${cardLabel(card)} has no obvious move.`, card);
  }

  /** Pick up from a pile, take one more card of it, or put what is held on it. */
  choose(pile: string, wraps: boolean): void {
    const cards = this.liftable(pile);
    if (this.cursor) this.cursor = pile;
    if (!this.held) {
      const top = this.owner.piles()[pile]?.at(-1);
      if (top) this.pickUp(top, true);
      else this.refuse(`There is no card in ${pileName(pile)}.`);
    } else if (this.source !== pile) {
      this.putOn(pile);
    } else {
      const next = cards[cards.indexOf(this.held.card) + 1];
      if (next) this.pickUp(next);
      else if (wraps && cards[1] && cards[0]) this.pickUp(cards[0], true);
      else this.putDown();
    }
  }

  /** Return the cards of a pile that can be picked up, the exposed one first. */
  liftable(pile = this.source ?? ""): string[] {
    const { targets } = this.owner.destinations();
    return (this.owner.piles()[pile] ?? []).filter((card) => card in targets).reverse();
  }

  private refuse(reason: string, card?: string): void {
    this.held = null;
    this.owner.onRefusal(reason, card);
  }
}
