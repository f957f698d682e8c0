/** One view of the editor has this state. Any card may go to any pile. */

import type { AnyModel } from "@anywidget/types";
import { landing, moved, pileOf, rankOf, rows, targetOf } from "../board/piles";
import { Selection } from "../board/selection";
import type { Answer, CardMove, Destinations, EditorFrame, Piles } from "../shared/protocol";
import { View } from "../shared/view";

export type Model = AnyModel<{
  _frame: EditorFrame;
  _sprite: string;
  _child?: string | null;
  four_colour: boolean;
}>;

export class EditorView extends View<Model> {
  /** These are the frame's piles, with a move that Python has not yet confirmed. */
  piles = this.frame.piles;
  /** Typed cards, and those tapped in the tray, go to this pile. "h" is all four foundations. */
  pile = "1";
  /** A picture is being decoded here, or is on its way to Python. */
  isSending = false;
  /** The player has chosen to type, so an empty table needs no greeting. */
  isTyping = false;
  /** A position has been given since the last answer, so its plan has not been begun. */
  isAfresh = false;
  readonly selection = new Selection({
    piles: () => this.piles,
    destinations: () => this.anywhere(),
    onMove: (move) => this.move(move),
    onSecondTap: (held, card) => this.swap(held, card),
    onDropOutside: (card) => this.send({ do: "remove", card }),
    onRefusal: (text) => {
      this.complaint = text ? { text, tone: "refusal" } : null;
    },
    announce: (text) => this.announce(text),
  });

  get frame(): EditorFrame {
    return this.model.get("_frame");
  }

  get work(): EditorFrame["work"] {
    return this.isSending ? "reading" : this.frame.work;
  }

  get isEmpty(): boolean {
    return Object.values(this.piles).every((cards) => cards.length === 0);
  }

  get pileNames(): string[] {
    const { columns, cells } = rows(this.piles);
    return [...columns, ...cells, "h"];
  }

  protected revision(): number {
    return this.frame.revision;
  }

  move(move: CardMove): void {
    if (pileOf(this.piles, move.card)) this.show(moved(this.piles, move));
    this.pile = move.to;
    this.send({ do: "move", ...move });
  }

  clear(): void {
    [this.pile, this.isTyping, this.isAfresh] = ["1", false, true];
    this.request({ do: "restart" });
    this.redraw();
  }

  /** Swap two cards, unless the second tap puts the first card down or sends it home. */
  swap(card: string, other: string): boolean {
    const isOwnHome = pileOf(this.piles, other) === landing({ card, to: "h" });
    if (card === other || isOwnHome) return false;
    this.send({ do: "swap", card, other });
    return true;
  }

  protected override onCardKey(key: string): boolean {
    return key !== " " && !key.startsWith("arrow") && super.onCardKey(key);
  }

  protected onFrame(): void {
    this.selection.held = null;
    this.show(this.frame.piles);
    if (!this.pileNames.includes(this.pile)) this.pile = "1";
    this.connection.onFrame();
    this.redraw();
  }

  protected override onAnswer(answer: Answer | null): void {
    // A refusal drops the gestures that wait, and a picture may be among them.
    if (answer?.refusal || answer?.error) this.isSending = false;
    if (this.piles !== this.frame.piles) this.show(this.frame.piles);
    super.onAnswer(answer);
  }

  private show(piles: Piles): void {
    this.piles = piles;
    this.board.show(piles);
  }

  private anywhere(): Destinations {
    const entries = Object.entries(this.piles).flatMap(([pile, cards]) => {
      const others = this.pileNames.filter((name) => name !== targetOf(pile));
      return cards.map((card) => [card, others]);
    });
    // A finger's double tap may be a slip, so it must not take other cards home from their piles.
    const next = Object.values(this.piles)
      .flatMap((cards) => cards.slice(-1))
      .filter((card) => rankOf(card) - 1 === this.piles[landing({ card, to: "h" })]?.length);
    const obvious = Object.fromEntries(next.map((card) => [card, "h"]));
    return { targets: Object.fromEntries(entries), refusals: {}, fixed: {}, fits: {}, obvious };
  }
}
