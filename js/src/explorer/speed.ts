/** The speed of a replay is in expansions a second. Two searches always share it. */

import { h, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];
const SECONDS_PER_SEARCH = 8;
const SLOWEST_AUTOMATIC = 4;

const named = (speed: number) => `${formatNumber(speed)}/s`;

export class Speed {
  readonly element: HTMLSelectElement;
  private readonly automatic = h("option", { value: "0" });
  private readonly ends: number[];

  /** `ends` has the last time of each search. */
  constructor(ends: number[]) {
    this.ends = [...ends].sort((a, b) => a - b);
    const options = SPEEDS.filter((speed) => speed <= Math.max(...ends, 10)).map((speed) =>
      h("option", { value: String(speed) }, named(speed)),
    );
    const label = "Speed, in expansions a second";
    this.element = h("select", { "aria-label": label, title: label }, this.automatic, ...options);
  }

  at(time: number): number {
    return Number(this.element.value) || this.automaticAt(time);
  }

  show(time: number): void {
    setText(this.automatic, `Auto: ${named(this.automaticAt(time))}`);
  }

  /** The shorter search gets its seconds, and then the rest of the longer gets as many. */
  private automaticAt(time: number): number {
    const next = Math.max(
      this.ends.findIndex((end) => end > time),
      0,
    );
    const span = (this.ends[next] ?? 0) - (this.ends[next - 1] ?? 0);
    return Math.max(Math.round(span / SECONDS_PER_SEARCH), SLOWEST_AUTOMATIC);
  }
}
