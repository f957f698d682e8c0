/** The plan player shows the better moves on a board of its own, which lies over the real one. */

import { Board } from "../board/board";
import { moved } from "../board/piles";
import type { MistakeFrame } from "../shared/protocol";

const PAUSE_MS = 1100;

/** Play a mistake's plan once, and stay on its end until `signal` is aborted. */
export function playPlan(
  over: Board,
  mistake: MistakeFrame,
  sprite: string,
  signal: AbortSignal,
  { say, close }: { say(text: string): void; close(): void },
): void {
  const board = new Board(sprite, signal, over.isPlayable);
  board.element.classList.add("fc-plan");
  // The real board lies underneath, and must not take these for moves.
  for (const type of ["pointerdown", "pointerup", "dblclick"])
    board.element.addEventListener(type, (event) => event.stopPropagation());
  board.element.addEventListener("click", close);
  over.element.append(board.element);
  board.element.scrollIntoView({ block: "nearest" });

  const { plan, cards, isBlocked } = mistake;
  let timer = 0;
  const step = (at: number) => {
    const [arrow, last] = [plan[at], plan[at - 1]];
    board.show(last ? moved(board.shown, last) : mistake.piles, at > 0);
    board.mark({ lit: cards, better: arrow ? [arrow] : [] });
    const ending = `That was the better plan${isBlocked ? ", up to the move that gets blocked" : ""}.`;
    say(arrow ? `The better plan, move ${at + 1} of ${plan.length}.` : ending);
    if (arrow) timer = setTimeout(() => step(at + 1), PAUSE_MS);
  };
  step(0);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    board.element.remove();
  });
}
