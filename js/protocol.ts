/** What Python sends down, and the intents that go up. */

import type { AnyModel } from "@anywidget/types";
import type { Piles, Step } from "./piles";
import type { Script } from "./script";

export interface Hint {
  kind: "move" | "undo" | "unwinnable" | "unknown" | "won" | "error";
  text: string;
  step?: Step | null;
  undos?: number | null;
}

export type Outlook = "winning" | "losing" | "unknown";

export interface Task {
  title: string;
  text: string;
  instruction: string;
  highlight: string[];
  feedback: { kind: "correct" | "wrong" | "open" | "unknown"; text: string } | null;
  checking: boolean;
  course: { name: string; title: string; done: boolean; current: boolean }[];
}

export interface Unfinished {
  save: string;
  text: string;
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
  /** The game that Continue would bring back. */
  resumable: Unfinished | null;
  /** Trouble with the store. */
  notice: string | null;
  bests: string[];
  thinking: boolean;
  progress: string;
  /** For this revision, once the coach has looked. An unknown may yet change unless it is final. */
  coach: {
    verdict: Outlook;
    moves: Record<string, Record<string, Outlook>>;
    final: boolean;
  } | null;
  /** Of a lesson or a puzzle. */
  task: Task | null;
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
  | { do: "continue"; save: string }
  | { do: "unfinished" | "copy" | "records" | "solve" | "review" | "dismiss" }
  | { do: "lesson"; name: string }
  | { do: "follow"; index: number; part: number }
  | { do: "paste"; rules: string; text: string }
  | { do: "deal"; level: string }
  | { do: "deal"; rules: string; number?: string };

export interface Answer {
  ack: string;
  revision: number;
  data?: {
    board?: string;
    moves?: string;
    games?: Unfinished[];
    rows?: [string, ...(number | null)[]][];
  } | null;
  refusal?: string;
  error?: string;
}

export type Setting = "autoplay" | "sound" | "four_colour" | "coach";
export type Model = AnyModel<{ _frame: Frame; _sprite: string } & Record<Setting, boolean>>;
