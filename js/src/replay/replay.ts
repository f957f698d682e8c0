/** A replay steps through a line on the board. It needs no kernel. */

import { Board } from "../board/board";
import { MistakeBox } from "../mistake/mistake-box";
import { Actions } from "../shared/actions";
import { button, control, plainButton, showPlaying } from "../shared/controls";
import { h, keepFocus, setText } from "../shared/dom";
import { moves } from "../shared/format";
import { lifeWithin } from "../shared/host";
import { type Intent, type LineFrame, REPLAY, type ReviewNote } from "../shared/protocol";
import { noteAt, type Stop, stopsOf } from "./line";
import { MoveList } from "./move-list";
import { Profile } from "./profile";
import { remarks } from "./remarks";

interface Hooks {
  play?: ((place: { index: number; step: number; undone: number | null }) => void) | undefined;
  swap?: ((short: boolean) => void) | undefined;
  /** Ask Python to show another widget. */
  open?: ((intent: Intent) => void) | undefined;
  close?: () => void;
  /** These cards stay marked all along a best try. */
  shutIn?: string[] | undefined;
  change?: () => void;
}

const SPEEDS = [0.5, 1, 2, 4];

export class Replay {
  readonly element: HTMLElement;
  /** An owner puts its notices after this. */
  readonly head: HTMLElement;
  speed = 1;
  private readonly board: Board;
  private readonly profile: Profile;
  private stops: Stop[] = [];
  private at = 0;
  private timer = 0;
  private readonly sentence = h("p", { class: "fc-sentence", role: "status" });
  private readonly stageText = h("b");
  private readonly box: MistakeBox;
  private readonly remarks: ReturnType<typeof remarks>;
  /** The board shows this mistake, which was taken back, in the place of the line's position. */
  private undone: ReviewNote | undefined;
  /** A review that is still where it opened moves on to a worse mistake when one is found. */
  private isUntouched = true;
  private readonly counter = h("span", { class: "fc-counter" });
  private readonly list: MoveList;
  private readonly main = h("div", { class: "fc-replay-main" });
  private readonly tryButton = plainButton("Show the best try", () => this.openTry());
  /** The best try after a losing move takes this replay's place while it is open. */
  private attempt: { replay: Replay; life: AbortController } | null = null;
  private readonly scrubber = h("input", { type: "range", min: "0", "aria-label": "Position" });
  private readonly switch = h("input", { type: "checkbox", role: "switch" });
  private readonly speeds = h("select", { "aria-label": "Speed" });
  private readonly swapButton = control({ class: "fc-swap" }, () =>
    this.hooks.swap?.(this.line.goal === "natural"),
  );
  private readonly noShorter = h("p", { class: "fc-no-shorter", role: "status" });
  private readonly actions: Actions<typeof REPLAY>;
  private readonly transport: HTMLElement;

  constructor(
    private line: LineFrame,
    private readonly sprite: string,
    private readonly signal: AbortSignal,
    private readonly hooks: Hooks,
  ) {
    this.board = new Board(sprite, signal);
    this.profile = new Profile(line);
    this.list = new MoveList((at) => this.jump(at), signal);
    const { play, swap, open, close } = hooks;
    const owner = { board: this.board, sprite, signal, opener: () => open };
    this.box = new MistakeBox({ ...owner, redraw: () => this.draw() }, this.tryButton);
    this.remarks = remarks(this.box, {
      pick: (note) => this.jump(this.stopAt(note.index), note),
      learn: open && (() => open({ do: "learn" })),
    });
    signal.addEventListener("abort", () => this.pause());
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.valueAsNumber));
    this.switch.addEventListener("change", () => {
      this.unfold(this.switch.checked);
      hooks.change?.();
    });
    this.speeds.addEventListener("change", () => {
      this.speed = Number(this.speeds.value);
      hooks.change?.();
    });
    const head = h(
      "div",
      { class: "fc-toolbar fc-replay-head" },
      h("b", {}, line.title),
      this.counter,
    );
    const study = open && (() => open({ do: "study" }));
    const [hasEarlier, hasLater] = [
      () => this.at > 0,
      () => Boolean(this.stop.next ?? this.undone),
    ];
    this.actions = new Actions(REPLAY, {
      first: { run: () => this.jump(0), isEnabled: hasEarlier },
      back: { run: () => this.jump(this.at - 1), isEnabled: hasEarlier },
      play: { run: () => this.toggle() },
      forward: { run: () => this.jump(this.at + Number(!this.undone)), isEnabled: hasLater },
      last: { run: () => this.jump(Infinity), isEnabled: hasLater },
      study: { run: study },
      leave: { run: close, ...(hooks.shutIn && { label: "Back to the review" }) },
    });
    if (study) head.append(...this.actions.group("head"));
    if (play) {
      const label = line.review ? "Try again from here" : "Play from here";
      const place = ({ index, step }: Stop) => ({
        index,
        step,
        undone: this.undone?.undone ?? null,
      });
      head.append(button(label, () => play(place(this.stop))));
    }
    if (close) head.append(h("div", { class: "fc-bare" }, ...this.actions.group("corner")));
    this.board.element.append(h("div", { class: "fc-narration" }, this.stageText, this.sentence));
    this.profile.element.append(this.scrubber);
    this.transport = h("div", { class: "fc-bare" }, ...this.actions.group("steps"));
    const options = h("div", {}, this.speeds, h("label", {}, this.switch, "Single cards"));
    const side = h(
      "div",
      { class: "fc-side" },
      h("div", { class: "fc-transport" }, this.transport, options),
      this.profile.element,
      this.list.element,
    );
    if (swap && line.goal) {
      side.append(this.swapButton, this.noShorter);
      this.showGoal(line.goal);
    }
    this.main.append(head, h("div", { class: "fc-replay" }, this.board.element, side));
    this.element = h("div", {}, this.main);
    this.head = head;
    if (line.review) head.after(this.remarks.element);
    this.setSpeed(1);
    this.unfold(false);
    this.open();
  }

  get index(): number {
    return this.stop.index;
  }

  get unfolded(): boolean {
    return this.switch.checked;
  }

  /** Go to the position after `index` moves, unless it is somewhere within the next already. */
  seek(index: number): void {
    if (index !== this.index) this.show(this.stopAt(index));
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    const choices = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    this.speeds.replaceChildren(...choices.map((n) => h("option", { value: String(n) }, `${n}×`)));
    this.speeds.value = String(speed);
  }

  unfold(unfolded: boolean): void {
    const index = this.stops.length ? this.index : 0;
    this.switch.checked = unfolded;
    this.stops = stopsOf(this.line, unfolded);
    this.scrubber.max = String(this.stops.length - 1);
    this.list.draw(this.line, this.stops);
    this.profile.draw(this.line, this.stops);
    this.show(this.stopAt(index), this.undone);
  }

  /** Take news of the same line: that none is shorter, or the rest of its review. */
  follow(line: LineFrame): void {
    this.showGoal(line.goal);
    if (line.review?.accuracy === this.line.review?.accuracy) return;
    const shown = JSON.stringify(this.undone?.mistake);
    this.line = line;
    this.undone = line.review?.notes.find(
      (note) => note.undone !== null && JSON.stringify(note.mistake) === shown,
    );
    this.unfold(this.unfolded);
    if (this.isUntouched) this.open();
  }

  /** Act on a key, and return whether it means something here. */
  onKey(event: KeyboardEvent): boolean {
    if (this.attempt) return this.attempt.replay.onKey(event);
    const target = event.target as Element;
    if (target.matches("select") || (event.key === " " && target.matches("button, [role=switch]")))
      return false;
    return this.actions.onKey(event);
  }

  redraw(): void {
    this.draw();
    this.attempt?.replay.redraw();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    showPlaying(this.transport, false);
  }

  private showGoal(goal: LineFrame["goal"]): void {
    if (goal === "both") keepFocus(this.swapButton);
    this.swapButton.hidden = goal === "both";
    setText(this.swapButton, `Show a ${goal === "natural" ? "short" : "natural"} line instead`);
    setText(this.noShorter, goal === "both" ? "No shorter line was found." : "");
  }

  private get note(): ReviewNote | undefined {
    return this.undone ?? (this.stop.step ? undefined : noteAt(this.line, this.index));
  }

  private get stop(): Stop {
    return this.stops[this.at] as Stop;
  }

  private stopAt(index: number): number {
    return this.stops.findIndex((stop) => stop.index === index);
  }

  private open(): void {
    const { review } = this.line;
    this.show(this.stopAt(review?.first ?? 0), review?.notes[review.opensOn ?? -1]);
  }

  private toggle(): void {
    this.isUntouched = false;
    if (this.timer) {
      this.pause();
      return;
    }
    const advance = () => {
      this.show(this.stop.next ? this.at + 1 : 0);
      this.hooks.change?.();
      const { next } = this.stop;
      if (next) this.timer = setTimeout(advance, (next.to === "h" ? 400 : 1000) / this.speed);
      else this.pause();
    };
    showPlaying(this.transport, true);
    advance();
  }

  private jump(at: number, note?: ReviewNote): void {
    this.isUntouched = false;
    this.pause();
    this.show(at, note);
    this.hooks.change?.();
  }

  private show(at: number, note?: ReviewNote): void {
    this.at = Math.min(Math.max(at, 0), this.stops.length - 1);
    this.undone = note?.undone === null ? undefined : note;
    this.board.show(this.undone?.mistake?.piles ?? this.stop.piles);
    this.draw();
  }

  private draw(): void {
    const { stop, note, undone, hooks } = this;
    if (this.line.review) this.remarks.update(this.line.review, note);
    this.board.mark({ arrow: undone?.move ?? stop.next, shutIn: hooks.shutIn, ...this.box.marks });
    const stage = this.line.stages.findLast(({ start }) => start <= stop.index);
    const ending = hooks.shutIn?.length
      ? "The red cards are still shut in."
      : "The line ends here.";
    // The goal of a stage would read as a reason to make the bad move.
    const played = undone ? "You played this, and took it back" : "You played this";
    setText(this.stageText, note?.mistake ? played : stop.next && stage ? stage.text : "");
    setText(this.sentence, undone?.caption ?? stop.next?.text ?? (this.line.won ? "Won." : ending));
    const total = this.stops.at(-1)?.count ?? 0;
    const count = `${stop.count} of ${this.unfolded ? `${total} steps` : moves(total)}`;
    setText(this.counter, undone ? `Move ${undone.number}, taken back` : count);
    this.profile.point(this.at);
    this.tryButton.hidden = !note?.bestTry;
    this.scrubber.value = String(this.at);
    this.actions.update();
    this.list.point(undone ? -1 : this.at);
  }

  private openTry(): void {
    const line = this.note?.bestTry;
    if (!line || this.attempt) return;
    this.pause();
    const life = lifeWithin(this.signal);
    const close = () => {
      keepFocus(this.element);
      life.abort();
      replay.element.remove();
      [this.attempt, this.main.hidden] = [null, false];
    };
    const shutIn = this.note?.mistake?.shutIn ?? [];
    const replay = new Replay(line, this.sprite, life.signal, { close, shutIn });
    keepFocus(this.element);
    this.element.append(replay.element);
    [this.attempt, this.main.hidden] = [{ replay, life }, true];
  }
}
