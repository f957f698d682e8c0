/** One view of a study has this state. It steps by itself, and tells Python where it is. */

import type { AnyModel } from "@anywidget/types";
import { cardName, landing, moved, pileName } from "../board/piles";
import { Selection } from "../board/selection";
import type {
  Answer,
  CardMove,
  ChapterFrame,
  Destinations,
  Intent,
  StudyFrame,
} from "../shared/protocol";
import { View } from "../shared/view";
import { Drawing } from "./drawing";
import { type Branch, pilesAt, Tree } from "./tree";

/** A saved page has no frame, and has the nodes of every chapter. */
export type Model = AnyModel<{
  _frame: Omit<StudyFrame, "chapters"> | null;
  _chapters: ChapterFrame[];
  _sprite: string;
  _child?: string | null;
  analysis: boolean;
  four_colour: boolean;
  double_tap?: string;
}>;

const NOWHERE: Destinations = { targets: {}, refusals: {}, fixed: {}, fits: {} };

export class StudyView extends View<Model> {
  private chapters = this.model.get("_chapters");
  tree = this.openTree();
  node = this.tree.nodes.get(this.frame?.node ?? -1) ?? this.tree.root;
  /** These are the node's piles, with a move that Python has not yet confirmed. */
  piles = pilesAt(this.node);
  readonly selection = new Selection({
    piles: () => this.piles,
    destinations: () => this.current?.destinations ?? NOWHERE,
    doubleTap: () => this.model.get("double_tap"),
    onMove: (move) => this.move(move),
    onRefusal: (text, card) => {
      this.complaint = { text, tone: "refusal" };
      this.board.show(this.piles);
      if (card) this.board.shake(card);
    },
    announce: (text) => this.announce(text),
  });
  readonly drawing: Drawing = new Drawing(this, this.signal);
  /** This is called before the view leaves a node or sends an intent. */
  flush = () => {};
  /** The view has stepped to `node`, and Python has not yet confirmed that. */
  private isAhead = false;
  private isSelecting = false;

  get frame() {
    return this.model.get("_frame");
  }

  /** This is the frame, if it is about the node that is shown. */
  get current() {
    return this.frame?.node === this.node.id ? this.frame : null;
  }

  get canEdit(): boolean {
    return this.frame !== null && !this.frame.practice;
  }

  protected revision(): number {
    return this.frame?.revision ?? 0;
  }

  /** Step to a node at once, unless that would overtake a move that is on its way. */
  goTo(find: () => Branch | undefined): void {
    const step = () => {
      const node = find();
      if (!node || node === this.node) return;
      this.flush();
      this.complaint = null;
      this.show(node);
      this.isAhead = this.frame !== null;
      this.report();
      this.redraw();
    };
    const isFree = this.isSelecting && !this.connection.hasQueue;
    if (!isFree && this.connection.health === "well") this.connection.whenCurrent(step);
    else {
      this.connection.dropQueue(); // Those gestures were meant for the node that is being left.
      step();
    }
  }

  openChapter(chapter: ChapterFrame | undefined): void {
    if (!chapter) return;
    if (this.frame) this.request({ do: "select", node: chapter.id });
    else {
      this.tree = new Tree(chapter);
      this.goTo(() => this.tree.root);
    }
  }

  override send(intent: Intent, handle?: (answer: Answer) => void): void {
    this.flush();
    super.send(intent, handle);
  }

  protected override onCardKey(key: string): boolean {
    if (this.drawing.isOn) return this.drawing.onKey(key);
    return this.frame !== null && key !== " " && super.onCardKey(key);
  }

  protected onFrame(): void {
    const { frame } = this;
    if (this.chapters !== this.model.get("_chapters")) {
      this.chapters = this.model.get("_chapters");
      this.tree = this.openTree();
    }
    const find = (id: number | undefined) => this.tree.nodes.get(id ?? -1);
    const node = (this.isAhead && find(this.node.id)) || find(frame?.node) || this.tree.root;
    if (node.id === this.node.id) this.node = node;
    else this.show(node);
    this.connection.onFrame();
    this.redraw();
  }

  protected override onAnswer(answer: Answer | null): void {
    this.isSelecting = false;
    this.piles = pilesAt(this.node);
    this.board.show(this.piles);
    super.onAnswer(answer);
    if (answer) this.report();
  }

  private openTree(): Tree {
    return new Tree(this.chapters.find(({ nodes }) => nodes.length) as ChapterFrame);
  }

  /** Tell Python of the node. Steps that are made meanwhile are told as one. */
  private report(): void {
    if (!this.isAhead || this.connection.isWaiting) return;
    const node = this.node.id;
    this.isSelecting = true;
    this.connection.send({ do: "select", node }, (answer) => {
      this.isSelecting = false;
      this.isAhead &&= node !== this.node.id && !answer.refusal;
      this.report();
      this.onFrame();
    });
  }

  private show(node: Branch): void {
    [this.node, this.piles] = [node, pilesAt(node)];
    this.selection.held = null;
    this.board.show(this.piles);
    const move = node.before
      ? `${cardName(node.card)} to ${pileName(landing(node))}.`
      : "The start.";
    this.announce(`${move} ${node.comment}`);
  }

  private move(move: CardMove): void {
    this.piles = moved(this.piles, move);
    this.board.show(this.piles);
    this.send({ do: "playFrom", node: this.node.id, ...move });
  }
}
