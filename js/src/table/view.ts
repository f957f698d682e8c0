/** One view of a table has this state, which its parts read and act on. */

import type { AnyModel } from "@anywidget/types";
import { celebrate } from "../board/celebrate";
import { boardAction } from "../board/keys";
import { cardName, landing, moved, pileName } from "../board/piles";
import { isObvious, Selection } from "../board/selection";
import type { Answer, CardMove, ExerciseFrame, TableFrame, TaskFrame } from "../shared/protocol";
import { View } from "../shared/view";
import { Sound } from "./sound";

export type Frame = TableFrame | ExerciseFrame;
export type Setting = "autoplay" | "sound" | "four_colour" | "coach" | "goal_only" | "left_handed";
export type Model = AnyModel<
  {
    _frame: Frame;
    _sprite: string;
    _child?: string | null;
    player: string;
    double_tap: string;
  } & Record<Setting, boolean>
>;

const MOST_ANNOUNCED = 8;

export class TableView extends View<Model> {
  frame = this.model.get("_frame");
  /** These are the frame's piles, with a move that Python has not yet confirmed. */
  piles = this.frame.piles;
  readonly selection = new Selection({
    piles: () => this.piles,
    destinations: () => this.frame.destinations,
    outlook: ({ card, to }) => this.tableFrame?.coach?.moves[card]?.[to],
    doubleTap: () => this.model.get("double_tap"),
    onMove: (move) => this.move(move),
    onRefusal: (reason, card) => this.refuse(reason, card),
    announce: (text) => this.announce(text),
  });
  /** The player last used this kind of pointer. */
  pointerType = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  private readonly sound = new Sound(() => this.model.get("sound"), this.signal);

  /** This is the frame, unless it is that of an exercise. */
  get tableFrame(): TableFrame | null {
    return this.frame.mode === "table" ? this.frame : null;
  }

  /** This is the task, if the frame is that of an exercise. */
  get task(): TaskFrame | null {
    return this.frame.mode === "exercise" ? this.frame.task : null;
  }

  /** Return whether a setting's switch is on. That of the double tap can depend on the pointer. */
  isOn(name: Setting | "double_tap"): boolean {
    return name === "double_tap"
      ? isObvious(this.model.get(name), this.pointerType)
      : this.model.get(name);
  }

  protected revision(): number {
    return this.model.get("_frame").revision;
  }

  /** With no card held, Enter finishes a game that can be finished. */
  protected override onCardKey(key: string): boolean {
    if (key !== "enter") return super.onCardKey(key);
    const sendHome = boardAction(this.selection, this.board.layout, key);
    return super.onCardKey(key, () =>
      !this.selection.held && this.frame.canFinish ? this.collect() : sendHome?.(),
    );
  }

  collect(): void {
    if (this.frame.canFinish) this.send({ do: "finish" });
    else if (this.frame.canCollect) this.send({ do: "collect" });
    else this.refuse("No card is safe to send home now.");
  }

  protected onFrame(): void {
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

  protected override onAnswer(answer: Answer | null): void {
    if (this.piles !== this.frame.piles) {
      this.piles = this.frame.piles;
      this.board.show(this.piles);
    }
    super.onAnswer(answer);
  }

  /** Take the board from the last frame's position to the new one's. */
  private onPositionChanged(last: Frame): void {
    const { frame, board, sound } = this;
    board.finishAnimation();
    this.piles = frame.piles;
    this.selection.held = this.complaint = null;
    if (frame.deal !== last.deal) {
      this.selection.cursor = null;
      if (this.panels.isOpen) this.panels.close();
      board.deal(frame.piles);
      const { number, moves: made } = frame.status;
      const name = number === null ? "Your board" : `Deal ${number}`;
      this.announce(`${made ? "Game continued" : "New game"}. ${name}.`);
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
