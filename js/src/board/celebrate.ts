/** After a win the cards leave the foundations, wheel around the table and go back. */

import { reducedMotion } from "../shared/dom";
import type { Board } from "./board";
import { CARD } from "./layout";
import { rankOf } from "./piles";

const STOPS = 32;

export function celebrate(board: Board): void {
  if (reducedMotion()) return;
  const { width, height } = board.layout;
  const centre = { x: (width - CARD.width) / 2, y: (height - CARD.height) / 2 };
  const deck = [...board.cards].sort(([a], [b]) => rankOf(b) - rankOf(a) || a.localeCompare(b));
  deck.forEach(([card, element], index) => {
    const home = board.position(card);
    const ring = Array.from({ length: STOPS + 1 }, (_, stop) => {
      const turn = 0.1 + (1.25 * stop) / STOPS;
      const x = centre.x * (1 + 0.9 * Math.sin(turn * 2 * Math.PI)) - home.x;
      const y = centre.y * (1 - 0.97 * Math.cos(turn * 2 * Math.PI)) - home.y;
      const transform = `translate(${x}%, ${y / 1.4}%) rotate(${turn}turn)`;
      return { transform, offset: 0.06 + (0.85 * stop) / STOPS, zIndex: 100 + index };
    });
    const rest = (turns: number) => ({ transform: `translate(0, 0) rotate(${turns}turn)` });
    element.animate([rest(0), ...ring, rest(1)], { duration: 5000, delay: 300 + index * 65 });
  });
}
