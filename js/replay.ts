/** A line stepped through on the board component. It needs no kernel. */

import { Board } from "./board";
import { button, enable, showPlaying, tool } from "./controls";
import { h, setText, svg } from "./dom";
import { cardLabel, moved, type Piles, type Step } from "./piles";
import { moves } from "./words";

interface Gauges {
  home: number;
  room: number;
}

interface Entry extends Step, Gauges {
  text: string;
  notation: string;
  /** The single steps of a run. */
  parts?: Entry[];
}

export interface Script extends Gauges {
  title: string;
  piles: Piles;
  moves: Entry[];
  won: boolean;
  review?: {
    summary: string;
    /** By the index of the move. */
    notes: Record<string, { kind: "losing" | "only" | "detour"; text: string }>;
    /** These two have an entry for each position. */
    verdicts: string[];
    toGo: (number | null)[];
    first: number;
  };
}

/** A position: after `index` moves and `part` steps of the next, which is `next`. */
interface Stop extends Gauges {
  index: number;
  part: number;
  count: number;
  piles: Piles;
  next?: Entry;
}

interface Hooks {
  play?: ((index: number, part: number) => void) | undefined;
  close?: () => void;
  change?: () => void;
}

const MARKS = { losing: "??", only: "!", detour: "?!" };
const SPEEDS = [0.5, 1, 2, 4];

function stopsOf(script: Script, unfolded: boolean): Stop[] {
  let stop: Stop = {
    index: 0,
    part: 0,
    count: 0,
    piles: script.piles,
    home: script.home,
    room: script.room,
  };
  const stops = [stop];
  script.moves.forEach((move, index) => {
    const entries = (unfolded && move.parts) || [move];
    entries.forEach((entry, at) => {
      const last = at + 1 === entries.length;
      stop.next = entry;
      stop = {
        index: last ? index + 1 : index,
        part: last ? 0 : at + 1,
        count: stop.count + Number(unfolded || entry.to !== "h"),
        piles: moved(stop.piles, entry),
        home: entry.home,
        room: entry.room,
      };
      stops.push(stop);
    });
  });
  return stops;
}

export class Replay {
  readonly element: HTMLElement;
  speed = 1;
  private readonly board: Board;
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
  private readonly chart = svg("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  private readonly needle = svg("path", { class: "fc-needle" });
  private readonly gauges = [
    h("span", { class: "fc-key-home" }),
    h("span", { class: "fc-key-room" }),
  ] as const;
  private readonly buttons = {
    first: tool("first", "First", () => this.jump(0), "Home"),
    back: tool("back", "Back", () => this.jump(this.at - 1), "←"),
    play: tool("play", "Play", () => this.toggle(), "Space"),
    forward: tool("forward", "Forward", () => this.jump(this.at + 1), "→"),
    last: tool("last", "Last", () => this.jump(Infinity), "End"),
  };

  constructor(
    private readonly script: Script,
    sprite: string,
    signal: AbortSignal,
    private readonly hooks: Hooks,
  ) {
    this.board = new Board(sprite, signal);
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
      h("b", {}, script.title),
      this.counter,
    );
    const { play, close } = hooks;
    if (play)
      head.append(
        button(script.review ? "Try again from here" : "Play from here", () =>
          play(this.stop.index, this.stop.part),
        ),
      );
    if (close)
      head.append(
        h("div", { class: "fc-bare" }, tool("close", "Back to the game", close, "Escape")),
      );
    this.board.element.append(this.sentence);
    const chart = h(
      "div",
      { class: "fc-profile" },
      h("div", {}, ...this.gauges),
      this.chart,
      this.scrubber,
    );
    const transport = h("div", { class: "fc-bare" }, ...Object.values(this.buttons));
    const options = h("div", {}, this.speeds, h("label", {}, this.switch, "Single cards"));
    const side = h(
      "div",
      { class: "fc-side" },
      h("div", { class: "fc-transport" }, transport, options),
      chart,
      this.list,
    );
    this.element = h("div", {}, head, h("div", { class: "fc-replay" }, this.board.element, side));
    if (script.review) {
      const summary = h("b", {}, script.review.summary);
      head.after(h("div", { class: "fc-remarks" }, summary, this.remark));
    }
    this.setSpeed(1);
    this.unfold(false);
    this.seek(script.review?.first ?? 0);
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
    this.stops = stopsOf(this.script, unfolded);
    this.scrubber.max = String(this.stops.length - 1);
    this.list.replaceChildren(
      ...this.stops.flatMap((stop, at) => (stop.next ? this.row(stop.next, at) : [])),
    );
    const { review } = this.script;
    // A review charts the solver's distance to the win where a solution charts the free space.
    if (review) for (const stop of this.stops) stop.room = review.toGo[stop.index] ?? 0;
    const band = (verdict: string) => {
      const inside = this.stops.map((stop) => review?.verdicts[stop.index] === verdict);
      const [from, to] = [
        inside.indexOf(true),
        Math.min(inside.lastIndexOf(true) + 1, inside.length - 1),
      ];
      const d =
        from < 0
          ? ""
          : `M${this.across(Math.max(from - 0.5, 0))} 0H${this.across(to)}V100H${this.across(Math.max(from - 0.5, 0))}Z`;
      return svg("path", { class: `fc-band-${verdict}`, d });
    };
    const course = (key: keyof Gauges) => {
      const deck = Object.values(this.script.piles).flat().length;
      const most = key === "home" ? deck : Math.max(...this.stops.map((stop) => stop.room), 1);
      return this.stops
        .map((stop, at) => `H${this.across(at)}V${98 - (94 * stop[key]) / most}`)
        .join("");
    };
    this.chart.replaceChildren(
      band("unsolvable"),
      band("unknown"),
      svg("path", { class: "fc-home-area", d: `M0 100${course("home")}V100Z` }),
      svg("path", { class: "fc-room-line", d: course("room").replace(/^H0V/, "M0 ") }),
      this.needle,
    );
    this.show(this.stops.findIndex((stop) => stop.index === index));
  }

  /** Returns whether the key means something here. */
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

  private across(at: number): number {
    return (100 * at) / Math.max(this.stops.length - 1, 1);
  }

  private row(entry: Entry, at: number): HTMLElement {
    const card = h(
      "b",
      { class: "DH".includes(entry.card.charAt(1)) ? "fc-red" : "" },
      cardLabel(entry.card),
    );
    const attributes = { type: "button", tabindex: "-1", title: entry.text, "data-to": entry.to };
    const row = h("button", attributes, card, h("span", {}, entry.notation));
    const note = this.script.review?.notes[this.stops[at]?.index ?? -1];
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
    const { stop, list, buttons } = this;
    this.board.show(stop.piles);
    this.board.mark({ arrow: stop.next });
    setText(this.sentence, stop.next?.text ?? (this.script.won ? "Won." : "The line ends here."));
    const total = this.stops.at(-1)?.count ?? 0;
    setText(this.counter, `${stop.count} of ${this.unfolded ? `${total} steps` : moves(total)}`);
    setText(this.gauges[0], `${stop.home} home`);
    setText(this.gauges[1], `${stop.room} free ${stop.room === 1 ? "space" : "spaces"}`);
    const { review } = this.script;
    if (review) {
      const outlook = { solved: `a win in ${stop.room} found`, unsolvable: "lost" }[
        review.verdicts[stop.index] ?? ""
      ];
      const note = review.notes[stop.index];
      setText(this.gauges[1], outlook ?? "not known");
      setText(
        this.remark,
        note?.text ?? "In the list, ?? lost the game, ! was the only win, and ?! was a detour.",
      );
      this.remark.dataset.note = note?.kind ?? "";
    }
    this.scrubber.value = String(this.at);
    this.needle.setAttribute("d", `M${this.across(this.at)} 0V100`);
    for (const element of [buttons.first, buttons.back]) enable(element, this.at > 0);
    for (const element of [buttons.forward, buttons.last]) enable(element, Boolean(stop.next));
    const row = list.children[this.at] as HTMLElement | undefined;
    if (!row) return;
    row.ariaCurrent = "true";
    // Not scrollIntoView, which would scroll the notebook too.
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top > list.clientHeight - 30)
      list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }
}
