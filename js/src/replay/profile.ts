/** A profile charts the cards home along a line, with free space or a simulated player's chance. */

import { h, setText, svg } from "../shared/dom";
import { chanceText, playerTitle } from "../shared/format";
import type { LineFrame } from "../shared/protocol";
import { noteAt, type Stop } from "./line";

export class Profile {
  readonly element: HTMLElement;
  private stops: Stop[] = [];
  private readonly home = h("span", { class: "fc-key-home" });
  private readonly room = h("span", { class: "fc-key-room" });
  private readonly needle = svg("path", { class: "fc-needle" });
  private readonly chart = svg("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });

  constructor(private line: LineFrame) {
    this.element = h(
      "div",
      { class: "fc-profile" },
      h("div", {}, this.home, this.room),
      this.chart,
    );
  }

  draw(line: LineFrame, stops: Stop[]): void {
    [this.line, this.stops] = [line, stops];
    const { piles, review } = this.line;
    const home = this.stepChart(
      stops.map((stop) => stop.home),
      Object.values(piles).flat().length,
    );
    const rooms = stops.map((stop) => (review ? (review.chances[stop.index] ?? null) : stop.room));
    const room = this.stepChart(rooms, Math.max(...rooms.map(Number), 1));
    this.chart.replaceChildren(
      this.band("unsolvable"),
      this.band("unknown"),
      svg("path", { class: "fc-home-area", d: `${home}V100H0Z` }),
      svg("path", { class: "fc-room-line", d: room }),
      ...stops.flatMap((stop, at) => this.fall(stop, at)),
      this.needle,
    );
  }

  point(at: number): void {
    const [{ index, home, room }, { review }] = [this.stops[at] as Stop, this.line];
    this.needle.setAttribute("d", `M${this.across(at)} 0V100`);
    setText(this.home, `${home} home`);
    if (!review) {
      setText(this.room, `${room} free ${room === 1 ? "space" : "spaces"}`);
    } else if (review.verdicts[index] === "solved") {
      const chance = review.chances[index];
      this.room.title = playerTitle(review.player);
      const brief = chance === undefined ? null : chanceText(chance).replace("under ", "<");
      setText(this.room, brief ? `simulated player ${brief}` : "can be won");
    } else {
      setText(this.room, review.verdicts[index] === "unsolvable" ? "lost" : "not known");
    }
  }

  /** Draw the step down at a move that lost the game, or much of the chance. */
  private fall({ index, step }: Stop, at: number): SVGElement[] {
    const { review } = this.line;
    const kind = noteAt(this.line, index - 1)?.kind;
    if (!review?.chances.length || step || !kind || kind === "only" || kind === "detour") return [];
    const [from, to] = [index - 1, index].map((i) => 98 - 94 * (review.chances[i] ?? 0));
    const d = `M${this.across(at)} ${from}V${to}`;
    return [svg("path", { class: "fc-fall", "data-note": kind, d })];
  }

  private across(at: number): number {
    return (100 * at) / Math.max(this.stops.length - 1, 1);
  }

  /** Return a stepped path, with a gap where there is no value: a lost game is not near its win. */
  private stepChart(values: (number | null)[], most: number): string {
    const pieces = values.map((value, at) => {
      const drawing = typeof values[at - 1] === "number";
      if (value === null) return drawing ? `H${this.across(at - 0.5)}` : "";
      const [x, y] = [this.across(at), 98 - (94 * value) / most];
      return drawing ? `H${x}V${y}` : `M${x} ${y}`;
    });
    return pieces.join("");
  }

  /** Draw the stretch of a review with this verdict. */
  private band(verdict: string): SVGElement {
    const inside = this.stops.map((stop) => this.line.review?.verdicts[stop.index] === verdict);
    const left = this.across(Math.max(inside.indexOf(true) - 0.5, 0));
    const right = this.across(Math.min(inside.lastIndexOf(true) + 1, inside.length - 1));
    const d = inside.includes(true) ? `M${left} 0H${right}V100H${left}Z` : "";
    return svg("path", { class: `fc-band-${verdict}`, d });
  }
}
