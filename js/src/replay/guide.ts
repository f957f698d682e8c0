/** A guide tells a plan one move at a time, to somebody who makes the moves in another app. */

import type { Board } from "../board/board";
import { Actions } from "../shared/actions";
import { h, setText } from "../shared/dom";
import { type LineFrame, REPLAY, type TurnFrame } from "../shared/protocol";
import { type Stop, stopsOf } from "./line";

/** A phone may reload a page while its player is in the other app, so the place is kept. */
const PLACE = "freecell-widget guide";

export class Guide {
  readonly element: HTMLElement;
  readonly actions: Actions<typeof REPLAY>;
  private stops: Stop[] = [];
  private at = 0;
  private readonly name: string;
  private readonly counter = h("span", { class: "fc-counter" });
  private readonly stage = h("b");
  private readonly sentence = h("p", { class: "fc-sentence" });
  private readonly aside = h("p");
  private readonly switch = h("input", { type: "checkbox", role: "switch" });

  constructor(
    private readonly board: Board,
    private readonly line: LineFrame,
    private readonly turns: TurnFrame[],
    private readonly hooks: { close(): void; step(at: number): void },
  ) {
    const forward = () => this.show(this.at + 1);
    const [hasEarlier, never] = [() => this.at > 0, () => false];
    this.actions = new Actions(REPLAY, {
      first: { run: () => this.show(0), isEnabled: hasEarlier },
      back: { run: () => this.show(this.at - 1), isEnabled: hasEarlier },
      play: { run: forward, isOffered: never },
      forward: { run: forward, isEnabled: () => Boolean(this.stop.next), label: "Next" },
      last: { run: () => this.show(Infinity), isOffered: never },
      leave: { run: hooks.close },
    });
    const option = h("label", {}, this.switch, "Single cards");
    option.hidden = !line.moves.some(({ steps }) => steps.length);
    this.switch.addEventListener("change", () => this.unfold(this.stop.index));
    this.element = h(
      "div",
      { class: "fc-guide" },
      h("div", { class: "fc-guide-head" }, this.counter, option),
      h("div", { class: "fc-guide-words", role: "status" }, this.stage, this.sentence, this.aside),
      h("div", { class: "fc-guide-steps" }, ...this.actions.group("steps")),
    );
    this.name = JSON.stringify([line.piles, line.moves.map(({ notation }) => notation)]);
    this.unfold(this.keptPlace());
  }

  private get stop(): Stop {
    return this.stops[this.at] as Stop;
  }

  /** The cards that go home have no stops of their own, since an app may have sent them. */
  private unfold(index: number): void {
    const starts = new Set(this.turns.map(({ start }) => start));
    const all = stopsOf(this.line, this.switch.checked);
    this.stops = all.filter((stop) => starts.has(stop.index) || !stop.next);
    this.show(this.stops.findIndex((stop) => stop.index === index));
  }

  private show(at: number): void {
    this.at = Math.min(Math.max(at, 0), this.stops.length - 1);
    const { index, piles, next } = this.stop;
    const turn = this.turns.find(({ start }) => start === index);
    const isWhole = next === this.line.moves[index];
    const endsTurn = this.stops[this.at + 1]?.index !== index;
    const total = this.turns.at(-1)?.number;
    this.board.show(piles);
    this.board.mark({ arrow: next });
    setText(
      this.counter,
      turn?.number ? `Move ${turn.number} of ${total}` : turn ? "To begin" : "",
    );
    setText(this.stage, turn?.stage ? `Goal: ${turn.stage}` : "");
    setText(this.sentence, (isWhole ? turn : next)?.text ?? "You have won.");
    setText(this.aside, (endsTurn && turn?.aside) || "");
    this.actions.update();
    this.hooks.step(this.at);
    try {
      sessionStorage.setItem(PLACE, JSON.stringify({ name: this.name, index: next ? index : 0 }));
    } catch {
      // Without storage, a plan opens at its start.
    }
  }

  private keptPlace(): number {
    try {
      const { name, index } = JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");
      return name === this.name ? index : 0;
    } catch {
      return 0;
    }
  }
}
