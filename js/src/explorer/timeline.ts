/** A timeline is a small chart of a value over time, for each search. */

import { h, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";
import { SEARCH_COLOURS } from "./colouring";
import { rangeOf } from "./searches";
import { prepare } from "./tree";

type Range = ReturnType<typeof rangeOf>;

export class Timeline {
  readonly element: HTMLElement;
  private readonly canvas = h("canvas", { "aria-hidden": "true" });
  private readonly now: HTMLElement[];
  private readonly low: number;
  private readonly high: number;
  /** Each column of pixels has a bar over all the values that fall in it and the one before. */
  private bars: Range[][] = [];

  /** Each of the `series` has an entry for each time of its search, NaN where there is none. */
  constructor(
    label: string,
    private readonly series: (Float32Array | Int32Array)[],
    private readonly end: number,
    seek: (time: number) => void,
  ) {
    const ranges = series.map((values) => rangeOf(values));
    this.low = Math.min(...ranges.map(([least]) => least));
    this.high = Math.max(...ranges.map(([, most]) => most));
    const range =
      this.low <= this.high
        ? `${formatNumber(this.low)} to ${formatNumber(this.high)}`
        : "not used";
    this.now = series.map((_, search) =>
      h("b", { style: `--mark: var(${SEARCH_COLOURS[search]})` }),
    );
    const head = h("div", {}, h("span", {}, `${label} `, ...this.now), h("small", {}, range));
    this.element = h("div", { class: "fc-timeline" }, head, this.canvas);
    for (const type of ["pointerdown", "pointermove"] as const) {
      this.canvas.addEventListener(type, ({ buttons, offsetX }) => {
        if (buttons) seek(Math.round((offsetX / this.canvas.clientWidth) * end));
      });
    }
  }

  draw(time: number): void {
    const { pen, width, height, colour, ink } = prepare(this.canvas);
    const { low, high } = this;
    const end = Math.max(this.end, 1);
    const up = (value: number) => height - 3 - ((value - low) / (high - low || 1)) * (height - 5);
    if (this.bars[0]?.length !== width) {
      const timeAt = (x: number) => Math.round((x / width) * end);
      this.bars = this.series.map((values) =>
        Array.from({ length: width }, (_, x) => rangeOf(values, timeAt(x), timeAt(x + 1))),
      );
    }
    this.bars.forEach((bars, search) => {
      pen.fillStyle = colour(SEARCH_COLOURS[search] ?? ink);
      for (const [x, [least, most]] of bars.entries()) {
        pen.globalAlpha = x / width <= time / end ? 1 : 0.25;
        if (most >= least) pen.fillRect(x, up(most), 1, up(least) - up(most) + 1.6);
      }
    });
    Object.assign(pen, { globalAlpha: 1, fillStyle: ink });
    pen.fillRect((time / end) * (width - 1.5), 0, 1.5, height);
  }

  showValues(time: number): void {
    this.now.forEach((element, search) => {
      const value = this.series[search]?.[time] ?? NaN;
      setText(element, Number.isFinite(value) ? formatNumber(value) : "");
    });
  }
}
