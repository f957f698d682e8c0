/** Arrows and highlights are drawn with the right button, or with anything while Draw is on. */

import { keyOf } from "../board/keys";
import { cardName, isHome, pileOf, targetOf } from "../board/piles";
import type { CardMove } from "../shared/protocol";
import type { StudyView } from "./view";

export class Drawing {
  isOn = false;
  /** An arrow starts at this card, once its end is chosen. */
  from: string | null = null;
  /** This arrow is being dragged out. */
  preview: CardMove | null = null;

  constructor(
    private readonly view: StudyView,
    signal: AbortSignal,
  ) {
    const felt = view.board.element;
    const under = ({ clientX, clientY }: PointerEvent) => {
      const { card, pile } = view.board.find(
        (felt.getRootNode() as Document).elementFromPoint(clientX, clientY),
      );
      return { card, end: pile && (card && !isHome(pile) ? card : targetOf(pile)) };
    };
    let pressed: string | undefined;
    const onDown = (event: PointerEvent) => {
      const isDrawing = view.canEdit && (event.button === 2 || (this.isOn && event.button === 0));
      if (!isDrawing || (event.target as Element).closest("button")) return;
      event.stopImmediatePropagation(); // The cards must not be picked up as well.
      event.preventDefault();
      view.focus();
      const { card, end } = under(event);
      if (this.from && end) this.finish(this.from, end);
      else pressed = card;
    };
    const onMove = (event: PointerEvent) => {
      if (!pressed) return;
      const { end } = under(event);
      this.preview = end && end !== pressed ? { card: pressed, to: end } : null;
      view.redraw();
    };
    const onUp = (event: PointerEvent) => {
      const [start, { card, end }] = [pressed, under(event)];
      if (!start) return;
      [pressed, this.preview] = [undefined, null];
      if (card === start && event.button === 0) this.from = start;
      else if (end && event.type === "pointerup") this.finish(start, card === start ? start : end);
      view.redraw();
    };
    felt.addEventListener("pointerdown", onDown, { capture: true, signal });
    felt.addEventListener("pointermove", onMove, { signal });
    for (const type of ["pointerup", "pointercancel"] as const)
      window.addEventListener(type, onUp, { signal });
  }

  toggle(): void {
    [this.isOn, this.from, this.view.selection.held] = [!this.isOn, null, null];
    this.view.redraw();
  }

  /** A pile's key chooses its cards, deeper each time. Return whether the key means something. */
  onKey(key: string): boolean {
    const { piles } = this.view;
    const pile = Object.keys(piles).find((name) => key && keyOf(piles, name) === key);
    const { from } = this;
    if (key === "escape") {
      if (!from) this.isOn = false;
      this.from = null;
    } else if (from && (key === " " || key === "enter"))
      this.finish(from, key === " " ? from : "h");
    else if (!pile) return false;
    else if (from && pileOf(piles, from) !== pile) this.finish(from, pile);
    else {
      const cards = piles[pile] ?? [];
      this.from = cards.at(from ? cards.indexOf(from) - 1 : -1) ?? null;
      if (this.from) this.view.announce(`Drawing from ${cardName(this.from)}.`);
    }
    this.view.redraw();
    return true;
  }

  /** Add the arrow or, if both ends are one card, the highlight. One that is there is removed. */
  private finish(card: string, end: string): void {
    const { view } = this;
    const toggled = (all: string[], one: string, isWanted: boolean) =>
      (!isWanted
        ? all
        : all.includes(one)
          ? all.filter((other) => other !== one)
          : [...all, one]
      ).join(" ");
    this.from = null;
    view.gesture(() => {
      const { id, arrows, highlight } = view.node;
      const spelled = arrows.map((arrow) => `${arrow.card}-${arrow.to}`);
      view.send({
        do: "draw",
        node: id,
        arrows: toggled(spelled, `${card}-${end}`, card !== end),
        highlight: toggled(highlight, card, card === end),
      });
    });
  }
}
