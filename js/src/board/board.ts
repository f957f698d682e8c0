/** The board draws piles and moves cards between them. It knows no rules. */

import { h, inPage, reducedMotion, svg, uniqueId } from "../shared/dom";
import type { CardMove, Piles } from "../shared/protocol";
import { arrowPath } from "./arrow";
import { keyOf } from "./keys";
import { CARD, type Layout, layOut, offset, type Point, type Room } from "./layout";
import {
  cardName,
  isColumn,
  isHome,
  landing,
  moved,
  pileName,
  pileOf,
  rows,
  stackOf,
  targetOf,
} from "./piles";

export interface Marks {
  held?: string[];
  /** These piles get a dotted frame, each with the coach's grade or "". */
  targets?: Record<string, string>;
  /** A lesson or a cause is about these cards. */
  lit?: string[] | undefined;
  /** These cards can never be uncovered. */
  shutIn?: string[] | undefined;
  cursor?: string | undefined;
  arrow?: CardMove | undefined;
  /** These moves are better than that of `arrow`. */
  better?: CardMove[] | undefined;
  /** A person drew these arrows, each to a pile or a card. */
  drawn?: CardMove[] | undefined;
}

const NARROW = 520;
const SIDEWAYS_PHONE = "(orientation: landscape) and (height < 500px)";
const GLIDE = { duration: 230, easing: "cubic-bezier(.25,.7,.3,1)" };
const FLYING = 100;

export class Board {
  readonly element = h("div", { class: "fc-felt" });
  readonly cards = new Map<string, HTMLElement>();
  readonly piles = new Map<string, HTMLElement>();
  /** These piles are drawn. They lag behind the game while moves are played out. */
  shown: Piles = {};
  layout: Layout = layOut({});
  private readonly surface = h("div", { class: "fc-board" });
  private readonly arrow = svg("path");
  private readonly better = svg("g");
  private readonly drawn = svg("g", { class: "fc-drawn" });
  private readonly overlay = svg(
    "svg",
    { class: "fc-arrow", "aria-hidden": "true" },
    this.better,
    this.arrow,
    this.drawn,
  );
  private readonly id = uniqueId();
  private marks: Marks = {};
  private room: Room = {};
  private built = "";
  private timer = 0;
  private skipToEnd: (() => void) | null = null;

  /** A board that is not played on needs no room for fingers, and is tall only on a phone. */
  constructor(
    sprite: string,
    signal: AbortSignal,
    readonly isPlayable = false,
  ) {
    const defs = svg("svg", { class: "fc-sprite", "aria-hidden": "true" });
    // Each board has ids of its own. Shared ones make the page redraw every board for a new one.
    defs.innerHTML = sprite.replaceAll("fc-", `${this.id}-art-`);
    this.element.append(defs, this.surface);
    // Fitting may resize the board, which an observer must leave to the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    observer.observe(this.element);
    observer.observe(this.surface);
    // The style sheet lifts a message by as much of the felt as is out of sight below.
    const threshold = Array.from({ length: 51 }, (_, at) => at / 50);
    const cutOff = new IntersectionObserver(
      (entries) => {
        const { boundingClientRect: whole, intersectionRect: seen } = entries.at(
          -1,
        ) as IntersectionObserverEntry;
        const below = seen.height ? Math.min(whole.bottom - seen.bottom, whole.height - 80) : 0;
        this.element.style.setProperty("--below", `${Math.round(below)}px`);
      },
      { threshold },
    );
    cutOff.observe(this.element);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cutOff.disconnect();
      clearTimeout(this.timer);
    });
  }

  /** Go to a position, every card gliding at once. */
  show(piles: Piles, glide = true): void {
    clearTimeout(this.timer);
    this.skipToEnd = null;
    this.draw(piles, glide);
  }

  /** Go to a position by way of its moves, one after another. */
  play(moves: CardMove[], piles: Piles, onMove: (move: CardMove) => void, onEnd: () => void): void {
    clearTimeout(this.timer);
    const pace = moves.length > 12 ? 65 : 130;
    const end = () => {
      this.show(piles);
      onEnd();
    };
    const next = (index: number) => {
      const move = moves[index];
      if (!move) return end();
      const after = moved(this.shown, move);
      if (after !== this.shown) onMove(move);
      if (index + 1 === moves.length || reducedMotion()) return end();
      this.draw(after, true);
      this.timer = setTimeout(() => next(index + 1), pace);
    };
    this.skipToEnd = end;
    next(0);
  }

  /** Skip what is left to play out, because the player is moving on. */
  finishAnimation(): void {
    this.skipToEnd?.();
  }

  /** Show a new deal, the cards flying out row by row. */
  deal(piles: Piles): void {
    this.show(piles, false);
    if (reducedMotion()) return;
    const { width, height } = this.layout;
    for (const [card, element] of this.cards) {
      const { x, y } = this.position(card);
      const from = `translate(${(width - CARD.width) / 2 - x}%, ${(height - CARD.height - y) / 1.4}%)`;
      const frames = [
        { transform: from, opacity: 0 },
        { opacity: 1, offset: 0.15 },
        { transform: "none", opacity: 1 },
      ];
      element.animate(frames, { ...GLIDE, delay: y * 0.9 + x * 0.05 - 100, fill: "backwards" });
    }
  }

  mark(marks: Marks): void {
    this.marks = marks;
    if (this.isLeftHanded !== Boolean(this.room.isLeftHanded)) this.fit();
    const {
      held = [],
      targets = {},
      lit = [],
      shutIn = [],
      better = [],
      drawn = [],
      cursor,
      arrow,
    } = marks;
    const pointed = arrow ? stackOf(this.shown, arrow.card) : [];
    for (const [card, element] of this.cards) {
      element.classList.toggle("fc-held", held.includes(card));
      element.classList.toggle("fc-lit", lit.includes(card));
      element.classList.toggle("fc-shut-in", shutIn.includes(card));
      element.classList.toggle("fc-pointed", pointed.includes(card));
    }
    for (const [pile, element] of this.piles) {
      element.classList.toggle("fc-target", pile in targets);
      element.dataset.outlook = targets[pile] ?? "";
      element.classList.toggle("fc-cursor", pile === cursor);
    }
    const path = arrow && this.outline(arrow);
    if (path) this.arrow.setAttribute("d", path);
    else this.arrow.removeAttribute("d");
    this.better.replaceChildren(
      ...better.map((move) => svg("path", { class: "fc-better", d: this.outline(move) })),
    );
    this.drawn.replaceChildren(...drawn.map((move) => svg("path", { d: this.outline(move) })));
  }

  position(card: string): Point {
    const pile = pileOf(this.shown, card);
    return this.spot(pile, this.shown[pile]?.indexOf(card) ?? 0);
  }

  /** Return the card and the pile that an element is part of. */
  find(element: Element | null): { card: string | undefined; pile: string | undefined } {
    const holder = element?.closest(".fc-pile");
    const pile = [...this.piles].find(([, other]) => other === holder)?.[0];
    return { pile, card: pile && element?.closest<HTMLElement>(".fc-card")?.dataset.card };
  }

  /** Let a finger drag these cards, and not scroll the page from them. */
  setMovable(isMovable: (card: string) => boolean): void {
    for (const [card, element] of this.cards) element.classList.toggle("fc-free", isMovable(card));
  }

  shake(card: string): void {
    if (reducedMotion()) return;
    const frames = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}%)` }));
    for (const name of stackOf(this.shown, card)) {
      this.cards.get(name)?.animate(frames, { duration: 260, composite: "add" });
    }
  }

  /** The setting is a class, so that it holds for every board that a widget shows or opens. */
  private get isLeftHanded(): boolean {
    return this.element.closest(".fc-left-handed") !== null;
  }

  /** Lay the piles out for the room that the style sheet gives the board. */
  private fit(): void {
    const [before, width] = [JSON.stringify(this.layout), this.element.clientWidth];
    this.room.isLeftHanded = this.isLeftHanded;
    // An output that is scrolled out of sight can measure zero.
    if (width) {
      const isNarrow = width < NARROW && !matchMedia(SIDEWAYS_PHONE).matches;
      const isOnPhone = (this.element.closest(".fc-widget")?.clientWidth ?? width) < NARROW;
      this.room.isNarrow = isNarrow && (this.isPlayable || isOnPhone || inPage());
      this.element.classList.toggle("fc-narrow", this.room.isNarrow);
      // The board's own width depends on its shape, so the felt's must stand in for it.
      this.room.pixels = width - (this.room.isNarrow ? 12 : 36);
      this.surface.style.setProperty("--shape", String(layOut(this.shown, this.room).shape));
      const box = this.surface.getBoundingClientRect();
      this.room.shape = box.height ? Number((box.width / box.height).toFixed(3)) : undefined;
    }
    this.layout = layOut(this.shown, this.room);
    if (JSON.stringify(this.layout) === before) return;
    this.place();
    for (const pile of this.piles.keys()) this.fill(pile);
    this.mark(this.marks);
  }

  private place(): void {
    const { width, height, shape, depth, places } = this.layout;
    this.surface.style.cssText = `--width:${width};--shape:${shape}`;
    this.overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const [pile, { style }] of this.piles) {
      style.setProperty("--x", String(places[pile]?.x));
      style.setProperty("--y", String(places[pile]?.y));
      style.setProperty("--tall", String(isColumn(pile) ? depth : CARD.height));
    }
  }

  private outline(move: CardMove): string {
    if (pileOf(this.shown, move.card) === landing(move)) return "";
    const middle = ({ x, y }: Point, isCovered = false) => ({
      x: x + 50,
      y: y + (isCovered ? 20 : 80),
    });
    const onCard = (card: string) =>
      middle(this.position(card), stackOf(this.shown, card).length > 1);
    const to = this.cards.has(move.to) ? onCard(move.to) : middle(this.top(landing(move)));
    return arrowPath(onCard(move.card), to);
  }

  private top(pile: string): Point {
    return this.spot(pile, (this.shown[pile]?.length ?? 0) - 1);
  }

  private spot(pile: string, index: number): Point {
    const { x, y } = this.layout.places[pile] ?? { x: 0, y: 0 };
    return { x, y: y + offset(this.layout, pile, index, this.shown[pile]?.length ?? 0) };
  }

  private draw(piles: Piles, glide: boolean): void {
    const rebuilt = this.build(piles);
    const before = new Map<HTMLElement, DOMRect>();
    const changed = Object.keys(piles).filter(
      (pile) => rebuilt || !glide || String(piles[pile]) !== String(this.shown[pile]),
    );
    const affected = new Set(changed.flatMap((pile) => piles[pile] ?? []));
    for (const [card, element] of this.cards) {
      const dropped = element.classList.contains("fc-dropped");
      if (affected.has(card) || dropped) before.set(element, element.getBoundingClientRect());
    }
    this.shown = piles;
    if (rebuilt) this.fit();
    for (const pile of changed) this.fill(pile);
    for (const element of before.keys()) {
      for (const animation of element.getAnimations()) animation.cancel();
      if (element.classList.contains("fc-dropped")) {
        element.classList.remove("fc-dropped", "fc-dragged");
        element.style.translate = "";
      }
    }
    if (glide && !rebuilt && !reducedMotion()) glideFrom(before);
    this.mark(this.marks);
  }

  private fill(pile: string): void {
    const [holder, cards] = [this.piles.get(pile), this.shown[pile] ?? []];
    if (!holder) return;
    const down = (index: number) => String(offset(this.layout, pile, index, cards.length));
    holder.style.setProperty("--top", down(cards.length - 1));
    const top = cards.at(-1);
    const content = top ? `${cardName(top)} on top` : "empty";
    holder.setAttribute("aria-label", `${pileName(pile)}, ${content}`);
    holder.classList.toggle("fc-filled", Boolean(top));
    cards.forEach((card, index) => {
      const element = this.cards.get(card);
      if (!element) return;
      // The first child is the slot. A card that stays is not touched, or its glide would stop.
      if (holder.children[index + 1] !== element) holder.children[index]?.after(element);
      element.style.setProperty("--down", down(index));
      element.style.setProperty("--z", String(index + 1));
    });
  }

  /** Make the elements, if the piles or the deck differ from those drawn. */
  private build(piles: Piles): boolean {
    const deck = Object.values(piles).flat();
    const names = `${Object.keys(piles).sort()} ${[...deck].sort()}`;
    if (names === this.built) return false;
    this.built = names;
    this.layout = layOut(piles, this.room);
    this.piles.clear();
    this.cards.clear();
    const { columns, cells, homes } = rows(piles);
    for (const pile of [...cells, ...homes, ...columns]) {
      // Sentences and lines go by the piles' names, and a player at the keyboard by their keys.
      const name = h("kbd", { class: "fc-name" }, pile);
      const key = h("kbd", { class: "fc-key" }, keyOf(piles, pile));
      const slot = h("div", { class: "fc-slot", "aria-hidden": "true" }, name, key);
      if (isHome(pile)) slot.replaceChildren(this.picture(pile.charAt(1), "-25 -35 50 70"));
      const attributes = { class: "fc-pile", role: "group", id: `${this.id}-${pile}` };
      const element = h("div", { ...attributes, "data-pile": targetOf(pile) }, slot);
      this.piles.set(pile, element);
    }
    for (const card of deck) {
      const attributes = { class: "fc-card", role: "img", "aria-label": cardName(card) };
      const face = this.picture(card, "0 0 100 140");
      this.cards.set(card, h("div", { ...attributes, "data-card": card }, face));
    }
    this.place();
    this.surface.replaceChildren(...this.piles.values(), this.overlay);
    return true;
  }

  private picture(name: string, viewBox: string): SVGElement {
    const art = svg("use", { href: `#${this.id}-art-${name}` });
    return svg("svg", { viewBox, "aria-hidden": "true" }, art);
  }
}

function glideFrom(before: Map<HTMLElement, DOMRect>): void {
  const shifts = [...before].map(([element, from]) => {
    const to = element.getBoundingClientRect();
    return { element, x: from.x - to.x, y: from.y - to.y, width: to.width };
  });
  for (const { element, x, y, width } of shifts) {
    if (Math.hypot(x, y) < 0.5) continue;
    // Cards that only close up keep their place in the pile; the others fly over everything.
    const flies = Math.abs(x) > 0.5 || Math.abs(y) > width;
    const zIndex = Number(element.style.getPropertyValue("--z")) + (flies ? FLYING : 0);
    const frames = [`translate(${x}px, ${y}px)`, "none"].map((transform) => ({
      transform,
      zIndex,
    }));
    element.animate(frames, GLIDE);
  }
}
