/** One view of a table has this state, which its parts read and act on. */

import type { AnyModel } from "@anywidget/types";
import { Board } from "../board/board";
import { celebrate } from "../board/celebrate";
import { cardName, landing, moved, pileName } from "../board/piles";
import { Selection } from "../board/selection";
import { Connection, type Handler } from "../shared/connection";
import { h } from "../shared/dom";
import { Panels } from "../shared/panels";
import type {
  Answer,
  CardMove,
  ExerciseFrame,
  Intent,
  Piles,
  TableFrame,
} from "../shared/protocol";
import { Sound } from "./sound";

export type Frame = TableFrame | ExerciseFrame;
export type Setting = "autoplay" | "sound" | "four_colour" | "coach" | "goal_only";
export type Model = AnyModel<{ _frame: Frame; _sprite: string } & Record<Setting, boolean>>;

/** A part of the table draws itself from the view. */
export interface Part {
  element: HTMLElement;
  update(): void;
}

const MOST_ANNOUNCED = 8;

export class TableView {
  frame: Frame;
  /** These are the frame's piles, with a move that Python has not yet confirmed. */
  piles: Piles;
  /** A refusal or an error shows until the next gesture. */
  complaint: { text: string; tone: "refusal" | "error" } | null = null;
  readonly board: Board;
  readonly selection: Selection;
  readonly connection: Connection;
  readonly panels: Panels;
  readonly liveRegion = h("div", { class: "fc-spoken", "aria-live": "polite" });
  private readonly sound: Sound;

  constructor(
    readonly model: Model,
    readonly root: HTMLElement,
    readonly redraw: () => void,
    signal: AbortSignal,
  ) {
    this.frame = model.get("_frame");
    this.piles = this.frame.piles;
    this.board = new Board(model.get("_sprite"), signal, true);
    this.panels = new Panels(root);
    this.sound = new Sound(() => model.get("sound"));
    this.selection = new Selection({
      piles: () => this.piles,
      destinations: () => this.frame.destinations,
      outlook: ({ card, to }) => this.tableFrame?.coach?.moves[card]?.[to],
      onMove: (move) => this.move(move),
      onRefusal: (reason, card) => this.refuse(reason, card),
      announce: (text) => this.announce(text),
    });
    this.connection = new Connection({
      send: (message) => model.send(message),
      revision: () => model.get("_frame").revision,
      onAnswer: (answer) => this.onAnswer(answer),
      onHealth: redraw,
    });
    signal.addEventListener("abort", () => {
      this.connection.close();
      this.sound.close();
    });
  }

  /** This is the frame, unless it is that of an exercise. */
  get tableFrame(): TableFrame | null {
    return this.frame.mode === "table" ? this.frame : null;
  }

  /** Every gesture goes through here, so that it waits its turn and ends in a redraw. */
  gesture(action: () => void): void {
    this.connection.whenCurrent(() => {
      this.board.finishAnimation();
      this.complaint = null;
      action();
      this.redraw();
    });
  }

  /** Send an intent from within a gesture. If Python asks back, the player's choice goes after. */
  send(intent: Intent, handle?: Handler): void {
    this.selection.held = null;
    this.connection.send(intent, (answer) => {
      const question = answer.data?.question;
      const sendChoice = (choice: string) => this.request({ ...intent, choice } as Intent, handle);
      if (question) this.panels.ask(question, sendChoice);
      else if (handle) handle(answer);
      else this.onAnswer(answer);
    });
  }

  /** Make a gesture that does nothing but send an intent. */
  request(intent: Intent, handle?: Handler): void {
    this.gesture(() => this.send(intent, handle));
  }

  /** Take an offer that the frame makes. While an answer is awaited, that offer is out of date. */
  accept(intent: Intent): void {
    if (!this.connection.isWaiting) this.request(intent);
  }

  collect(): void {
    if (this.frame.canFinish) this.send({ do: "finish" });
    else if (this.frame.canCollect) this.send({ do: "collect" });
    else this.refuse("No card is safe to send home now.");
  }

  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  onFrame(): void {
    const [last, frame] = [this.frame, this.model.get("_frame")];
    // The same position keeps the same piles, which is how the board is known to have caught up.
    this.frame = frame.revision === last.revision ? { ...frame, piles: last.piles } : frame;
    if (frame.revision !== last.revision) this.onPositionChanged(last);
    this.connection.onFrame();
    this.redraw();
  }

  private move(move: CardMove): void {
    this.piles = moved(this.piles, move);
    this.board.show(this.piles);
    this.sound.move(move);
    this.send({ do: "move", ...move });
  }

  private refuse(text: string, card?: string): void {
    this.selection.held = null;
    this.complaint = { text, tone: "refusal" };
    this.sound.refusal();
    this.board.show(this.piles);
    if (card) this.board.shake(card);
  }

  private announce(text: string): void {
    this.liveRegion.replaceChildren(h("span", {}, text));
  }

  private onAnswer(answer: Answer | null): void {
    if (this.piles !== this.frame.piles) {
      this.piles = this.frame.piles;
      this.board.show(this.piles);
    }
    if (answer?.refusal) this.complaint = { text: answer.refusal, tone: "refusal" };
    if (answer?.error) this.complaint = { text: answer.error, tone: "error" };
    this.redraw();
  }

  /** Take the board from the last frame's position to the new one's. */
  private onPositionChanged(last: Frame): void {
    const { frame, board, sound } = this;
    board.finishAnimation();
    this.piles = frame.piles;
    this.selection.held = this.complaint = null;
    if (frame.deal !== last.deal) {
      this.selection.cursor = null;
      board.deal(frame.piles);
      this.announce("New game.");
      return;
    }
    const moves = frame.revision === last.revision + 1 ? frame.moves : [];
    const said = moves
      .slice(0, MOST_ANNOUNCED)
      .map((move) => `${cardName(move.card)} to ${pileName(landing(move))}.`);
    this.announce(frame.won ? "You won!" : said.join(" ") || `Now at move ${frame.status.moves}.`);
    if (!moves.length) sound.flick();
    const onEnd = () => {
      if (this.frame.won) {
        celebrate(board);
        sound.win();
      }
      this.redraw();
    };
    board.play(moves, frame.piles, (move) => sound.move(move), onEnd);
  }
}
