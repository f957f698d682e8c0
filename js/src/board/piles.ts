/** Cards and piles go by names: "TD" is a card, "3" a column, "b" a cell and "hD" a foundation. */

import type { CardMove, Piles } from "../shared/protocol";

const RANKS = "A23456789TJQK";
const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const isHome = (pile: string): boolean => pile[0] === "h";
export const isColumn = (pile: string): boolean => /^\d/.test(pile);
export const rankOf = (card: string): number => RANKS.indexOf(card.charAt(0)) + 1;

/** Return the pile's name in the notation, where all foundations are "h". */
export const targetOf = (pile: string): string => (isHome(pile) ? "h" : pile);
export const landing = ({ card, to }: CardMove): string => (to === "h" ? `h${card[1]}` : to);

export function cardName(card: string): string {
  return `${RANK_NAMES[card.charAt(0)] ?? card[0]} of ${SUIT_NAMES[card.charAt(1)]}`;
}

/** Return "10♦" for "TD". */
export function cardLabel(card: string): string {
  return card.charAt(0).replace("T", "10") + "♣♦♥♠".charAt("CDHS".indexOf(card.charAt(1)));
}

export const isRed = (card: string): boolean => "DH".includes(card.charAt(1));

export function pileName(pile: string): string {
  if (isHome(pile)) return `${SUIT_NAMES[pile.charAt(1)]} foundation`;
  return `${isColumn(pile) ? "column" : "cell"} ${pile}`;
}

export function rows(piles: Piles): Record<"columns" | "cells" | "homes", string[]> {
  const names = Object.keys(piles).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return {
    columns: names.filter(isColumn),
    cells: names.filter((name) => !isColumn(name) && !isHome(name)),
    homes: names.filter(isHome),
  };
}

export function pileOf(piles: Piles, card: string): string {
  return Object.keys(piles).find((name) => piles[name]?.includes(card)) ?? "";
}

/** Return the card and those on top of it. */
export function stackOf(piles: Piles, card: string): string[] {
  const cards = piles[pileOf(piles, card)] ?? [];
  return cards.slice(cards.indexOf(card));
}

export function moved(piles: Piles, move: CardMove): Piles {
  const [from, to] = [pileOf(piles, move.card), landing(move)];
  if (from === to) return piles;
  const stack = stackOf(piles, move.card);
  return {
    ...piles,
    [from]: (piles[from] ?? []).slice(0, -stack.length),
    [to]: [...(piles[to] ?? []), ...stack],
  };
}
