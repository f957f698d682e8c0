/** The clock has the slider and the play button, and the charts over time. */

import { showPlaying, tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";
import { at, type Tree } from "./searches";
import { Timeline } from "./timeline";

const REPLAY_MS = 8000;

export class Clock {
  readonly elements: HTMLElement[];
  readonly slider = h("input", { type: "range", min: "0", "aria-label": "Time" });
  readonly end: number;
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
    this.end = Math.max(...trees.map((tree) => tree.frontier.length - 1));
    this.slider.max = String(this.end);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    const chart = (label: string, series: (Float32Array | Int32Array)[]) =>
      new Timeline(label, series, this.end, (time) => this.seek(time));
    const frontiers = trees.map((tree) => tree.frontier);
    this.charts = [chart("h", trees.map(hByTime)), chart("Frontier", frontiers)];
    const slider = h("div", {}, this.slider, this.text);
    const play = tool("play", "Play", () => this.replay(), "Space");
    this.row = h("div", { class: "fc-time-row fc-bare" }, play, slider);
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
    const [from, began] = [this.getTime() % (this.end || 1), performance.now()];
    const speed = Math.max(this.end / REPLAY_MS, 0.004);
    const advance = () => {
      const time = from + Math.floor((performance.now() - began) * speed);
      if (time >= this.end) return this.seek(this.end);
      this.setTime(time, false);
      this.frame = requestAnimationFrame(advance);
    };
    advance();
    showPlaying(this.row, Boolean(this.frame));
  }
}

function hByTime(tree: Tree): Float32Array {
  const values = new Float32Array(tree.frontier.length).fill(NaN);
  tree.expanded.forEach((time, node) => {
    values[time] = at(tree.h, node);
  });
  return values;
}
