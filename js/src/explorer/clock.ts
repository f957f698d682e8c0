/** The clock has the slider, the play button and its speed, and the charts over time. */

import { showPlaying, tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";
import { at, endOf, type Tree } from "./searches";
import { Speed } from "./speed";
import { Timeline } from "./timeline";

/** A tab that comes back from hiding goes on where it was. */
const LONGEST_FRAME_MS = 250;

export class Clock {
  readonly elements: HTMLElement[];
  readonly slider = h("input", { type: "range", min: "0", "aria-label": "Time" });
  readonly end: number;
  /** These say how far each search has got, as one may end before the other. */
  readonly counts: HTMLElement[];
  private readonly speed: Speed;
  private readonly text = h("small", { class: "fc-clock" });
  private readonly row: HTMLElement;
  private readonly charts: Timeline[];
  private frame = 0;

  /** While a replay runs, `setTime` is told that the time need not go to Python. */
  constructor(
    private readonly trees: Tree[],
    private readonly getTime: () => number,
    private readonly setTime: (time: number, isFinal: boolean) => void,
  ) {
    this.end = Math.max(...trees.map(endOf));
    this.speed = new Speed(trees.map(endOf));
    this.counts = trees.map(() => h("small"));
    this.slider.max = String(this.end);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    const chart = (label: string, series: (Float32Array | Int32Array)[]) =>
      new Timeline(label, series, this.end, (time) => this.seek(time));
    const frontiers = trees.map((tree) => tree.frontier);
    const frontier = trees.every((tree) => tree.knowsDrops) ? "Frontier" : "Frontier, at most";
    this.charts = [chart("h", trees.map(hByTime)), chart(frontier, frontiers)];
    const play = tool("play", "Play", () => this.replay(), "Space");
    this.row = h(
      "div",
      { class: "fc-time-row fc-bare" },
      play,
      this.slider,
      this.speed.element,
      this.text,
    );
    this.elements = [this.row, ...this.charts.map(({ element }) => element)];
  }

  draw(): void {
    const time = this.getTime();
    const duplicates = this.trees
      .map(({ duplicates }) => formatNumber(at(duplicates, Math.min(time, duplicates.length - 1))))
      .join(" and ");
    // A chart measures itself, which would lay out the page again after each change of text.
    for (const chart of this.charts) chart.draw(time);
    for (const chart of this.charts) chart.showValues(time);
    this.slider.value = String(time);
    const expansions = `${formatNumber(time)} of ${formatNumber(this.end)} expansions`;
    setText(this.text, `${expansions}, ${duplicates} duplicates`);
    this.speed.show(time);
    this.trees.forEach((tree, search) => {
      setText(this.counts[search] as HTMLElement, progress(tree, time));
    });
  }

  seek(time: number): void {
    this.pause();
    this.setTime(Math.min(Math.max(time, 0), this.end), true);
  }

  pause(): void {
    if (!this.frame) return;
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    showPlaying(this.row, false);
  }

  replay(): void {
    if (this.frame) {
      this.seek(this.getTime());
      return;
    }
    let [time, last] = [this.getTime() % (this.end || 1), performance.now()];
    const advance = () => {
      const now = performance.now();
      time += (Math.min(now - last, LONGEST_FRAME_MS) / 1000) * this.speed.at(time);
      last = now;
      if (time >= this.end) return this.seek(this.end);
      this.setTime(Math.floor(time), false);
      this.frame = requestAnimationFrame(advance);
    };
    advance();
    showPlaying(this.row, Boolean(this.frame));
  }
}

function progress(tree: Tree, time: number): string {
  const end = endOf(tree);
  const all = `${formatNumber(end)} expansion${end === 1 ? "" : "s"}`;
  if (time < end) return `${formatNumber(time)} of ${all}`;
  return `${tree.isCapped ? "capped" : "ended"} after ${all}`;
}

function hByTime(tree: Tree): Float32Array {
  const values = new Float32Array(tree.frontier.length).fill(NaN);
  for (let node = 0; node < tree.expanded.length; node++) {
    const time = tree.expanded[node] as number;
    if (time >= 0 && time < values.length) values[time] = tree.h[node] as number;
  }
  return values;
}
