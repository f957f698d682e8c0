/** A replay steps through a line on the board. It needs no kernel. */

import { Board } from "../board/board";
import { cardLabel } from "../board/piles";
import { button, enable, showPlaying, tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { moves } from "../shared/format";
import type { LineFrame, LineMove } from "../shared/protocol";
import { type Stop, stopsOf } from "./line";
import { Profile } from "./profile";

interface Hooks {
  play?: ((index: number, step: number) => void) | undefined;
  close?: () => void;
  change?: () => void;
}

const MARKS = { losing: "??", only: "!", detour: "?!" };
const SPEEDS = [0.5, 1, 2, 4];

export class Replay {
  readonly element: HTMLElement;
  speed = 1;
  private readonly board: Board;
  private readonly profile: Profile;
  private stops: Stop[] = [];
  private at = 0;
  private timer = 0;
  private readonly sentence = h("p", { class: "fc-sentence", role: "status" });
  private readonly remark = h("p", { role: "status" });
  private readonly counter = h("span", { class: "fc-counter" });
  private readonly list = h("div", {
    class: "fc-list fc-move-list",
    role: "group",
    "aria-label": "Moves",
  });
  private readonly scrubber = h("input", { type: "range", min: "0", "aria-label": "Position" });
  private readonly switch = h("input", { type: "checkbox", role: "switch" });
  private readonly speeds = h("select", { "aria-label": "Speed" });
  private readonly buttons = {
    first: tool("first", "First", () => this.jump(0), "Home"),
    back: tool("back", "Back", () => this.jump(this.at - 1), "←"),
    play: tool("play", "Play", () => this.toggle(), "Space"),
    forward: tool("forward", "Forward", () => this.jump(this.at + 1), "→"),
    last: tool("last", "Last", () => this.jump(Infinity), "End"),
  };

  constructor(
    private readonly line: LineFrame,
    sprite: string,
    signal: AbortSignal,
    private readonly hooks: Hooks,
  ) {
    this.board = new Board(sprite, signal);
    this.profile = new Profile(line);
    const resized = new ResizeObserver(() => this.showRow());
    resized.observe(this.list);
    signal.addEventListener("abort", () => {
      this.pause();
      resized.disconnect();
    });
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
    const { play, close } = hooks;
    if (play) {
      const label = line.review ? "Try again from here" : "Play from here";
      head.append(button(label, () => play(this.stop.index, this.stop.step)));
    }
    if (close) {
      const leave = tool("close", "Back to the game", close, "Escape");
      head.append(h("div", { class: "fc-bare" }, leave));
    }
    this.board.element.append(this.sentence);
    this.profile.element.append(this.scrubber);
    const transport = h("div", { class: "fc-bare" }, ...Object.values(this.buttons));
    const options = h("div", {}, this.speeds, h("label", {}, this.switch, "Single cards"));
    const side = h(
      "div",
      { class: "fc-side" },
      h("div", { class: "fc-transport" }, transport, options),
      this.profile.element,
      this.list,
    );
    this.element = h("div", {}, head, h("div", { class: "fc-replay" }, this.board.element, side));
    if (line.review) {
      const summary = h("b", {}, line.review.summary);
      head.after(h("div", { class: "fc-remarks" }, summary, this.remark));
    }
    this.setSpeed(1);
    this.unfold(false);
    this.seek(line.review?.first ?? 0);
  }

  get index(): number {
    return this.stop.index;
  }

  get unfolded(): boolean {
    return this.switch.checked;
  }

  /** Go to the position after `index` moves, unless it is somewhere within the next already. */
  seek(index: number): void {
    if (index !== this.index) this.show(this.stops.findIndex((stop) => stop.index === index));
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
    this.list.replaceChildren(
      ...this.stops.flatMap((stop, at) => (stop.next ? this.row(stop.next, at) : [])),
    );
    this.profile.draw(this.stops);
    this.show(this.stops.findIndex((stop) => stop.index === index));
  }

  /** Act on a key, and return whether it means something here. */
  onKey(event: KeyboardEvent): boolean {
    const target = event.target as Element;
    if (target.matches("select") || (event.key === " " && target.matches("button, [role=switch]")))
      return false;
    const act = new Map([
      ["ArrowLeft", () => this.jump(this.at - 1)],
      ["ArrowRight", () => this.jump(this.at + 1)],
      ["Home", () => this.jump(0)],
      ["End", () => this.jump(Infinity)],
      [" ", () => this.toggle()],
      ["Escape", () => this.hooks.close?.()],
    ]).get(event.key);
    act?.();
    return Boolean(act);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    showPlaying(this.buttons.play, false);
  }

  private get stop(): Stop {
    return this.stops[this.at] as Stop;
  }

  private row(move: LineMove, at: number): HTMLElement {
    const card = h(
      "b",
      { class: "DH".includes(move.card.charAt(1)) ? "fc-red" : "" },
      cardLabel(move.card),
    );
    const attributes = { type: "button", tabindex: "-1", title: move.text, "data-to": move.to };
    const row = h("button", attributes, card, h("span", {}, move.notation));
    const note = this.line.review?.notes[this.stops[at]?.index ?? -1];
    if (note) card.after(h("i", { "data-note": note.kind }, MARKS[note.kind]));
    row.addEventListener("click", () => this.jump(at));
    return row;
  }

  private toggle(): void {
    if (this.timer) {
      this.pause();
      return;
    }
    const tick = () => {
      this.show(this.stop.next ? this.at + 1 : 0);
      this.hooks.change?.();
      const { next } = this.stop;
      if (next) this.timer = setTimeout(tick, (next.to === "h" ? 400 : 1000) / this.speed);
      else this.pause();
    };
    showPlaying(this.buttons.play, true);
    tick();
  }

  private jump(at: number): void {
    this.pause();
    this.show(at);
    this.hooks.change?.();
  }

  private show(at: number): void {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.at = Math.min(Math.max(at, 0), this.stops.length - 1);
    const { stop, buttons } = this;
    this.board.show(stop.piles);
    this.board.mark({ arrow: stop.next });
    setText(this.sentence, stop.next?.text ?? (this.line.won ? "Won." : "The line ends here."));
    const total = this.stops.at(-1)?.count ?? 0;
    setText(this.counter, `${stop.count} of ${this.unfolded ? `${total} steps` : moves(total)}`);
    this.profile.point(this.at);
    const { review } = this.line;
    if (review) {
      const note = review.notes[stop.index];
      setText(
        this.remark,
        note?.text ?? "In the list, ?? lost the game, ! was the only win, and ?! was a detour.",
      );
      this.remark.dataset.note = note?.kind ?? "";
    }
    this.scrubber.value = String(this.at);
    for (const element of [buttons.first, buttons.back]) enable(element, this.at > 0);
    for (const element of [buttons.forward, buttons.last]) enable(element, Boolean(stop.next));
    this.showRow();
  }

  private showRow(): void {
    const { list } = this;
    const row = list.children[this.at] as HTMLElement | undefined;
    if (!row) return;
    row.ariaCurrent = "true";
    // scrollIntoView would scroll the notebook too.
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top > list.clientHeight - 30)
      list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }
}
