/** The state of one view of a table, which the other files act on. */

import type { Board } from "./board";
import type { Link } from "./link";
import type { Piles } from "./piles";
import type { Frame } from "./protocol";
import type { Sound } from "./sound";

export interface Held {
  card: string;
  /** Picked by its column's key, so a destination may take as much of the run as fits it. */
  elastic: boolean;
}

export interface State {
  frame: Frame;
  /** The frame's piles, with a move that Python has not yet confirmed. */
  piles: Piles;
  held: Held | null;
  /** The pile that the arrow keys are on. */
  cursor: string | null;
  /** A refusal or an error, until the next gesture. */
  complaint: { text: string; tone: "refusal" | "error" } | null;
  readonly root: HTMLElement;
  readonly board: Board;
  readonly link: Link;
  readonly sound: Sound;
  /** Tell a screen reader. */
  announce(text: string): void;
  render(): void;
}
