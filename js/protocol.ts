/** What Python sends down, and the intents that go up. */

import type { AnyModel } from "@anywidget/types";
import type { Piles, Step } from "./piles";
import type { Script } from "./replay";

export interface Hint {
  kind: "move" | "undo" | "unwinnable" | "unknown" | "won" | "error";
  text: string;
  step?: Step | null;
  undos?: number | null;
}

export interface Frame {
  /** Changes with the position. */
  revision: number;
  /** Changes with the game. */
  deal: number;
  piles: Piles;
  /** The moves that led here from the revision before. */
  steps: Step[];
  /** For each card that can be picked up, where it may go, and why it may not go elsewhere. */
  targets: Record<string, string[]>;
  refusals: Record<string, Record<string, string>>;
  /** Why each other card cannot be picked up. */
  fixed: Record<string, string>;
  /** From each column to each other, the card of its run that fits there, however long the move. */
  fits: Record<string, Record<string, string>>;
  /** The rules, in sentences. */
  help: string[];
  /** The rule sets that New game offers. */
  games: string[];
  hint: Hint | null;
  /** Shown in place of the table, until the player plays from somewhere in it. */
  solution: Script | null;
  /** A sentence on the game that Continue would bring back. */
  resumable: string | null;
  /** Trouble with the store. */
  notice: string | null;
  bests: string[];
  thinking: boolean;
  won: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canCollect: boolean;
  canFinish: boolean;
  status: {
    rules: string;
    number: number | null;
    assisted: boolean;
    level: string | null;
    /** Of a daily deal. */
    date: string | null;
    moves: number;
    seconds: number;
    running: boolean;
    /** Stopped because a view went out of sight. */
    paused: boolean;
  };
}

export type Intent =
  | ({ do: "move" } & Step)
  | { do: "undo"; count?: number }
  | { do: "redo" | "restart" | "collect" | "finish" | "hint" }
  | { do: "continue" | "copy" | "records" | "solve" }
  | { do: "follow"; index: number; part: number }
  | { do: "paste"; rules: string; text: string }
  | { do: "deal"; level: string }
  | { do: "deal"; rules: string; number?: string };

export interface Answer {
  ack: string;
  revision: number;
  data?: { board?: string; moves?: string; rows?: [string, ...(number | null)[]][] } | null;
  refusal?: string;
  error?: string;
}

export type Setting = "autoplay" | "sound" | "four_colour";
export type Model = AnyModel<{ _frame: Frame; _sprite: string } & Record<Setting, boolean>>;
