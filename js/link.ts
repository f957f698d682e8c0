/** The line to Python: one intent is in flight, and later gestures wait for its answer. */

import { uniqueId } from "./dom";
import type { Answer, Intent, Model } from "./protocol";

const PATIENCE = 1500;

/** Takes an intent's answer, and with it the job of showing a refusal. */
export type Handler = (answer: Answer) => void;

export class Link {
  /** "slow": no answer yet, from a kernel that is busy or gone. "dead": sending fails. */
  health: "well" | "slow" | "dead" = "well";
  private flight: {
    message: { id: string };
    answer?: Answer;
    handle?: Handler | undefined;
  } | null = null;
  private queue: (() => void)[] = [];
  private timer = 0;

  constructor(
    private readonly model: Model,
    private readonly onAnswer: (answer: Answer | null) => void,
    private readonly onHealth: () => void,
  ) {}

  get waiting(): boolean {
    return this.flight !== null;
  }

  /** Act on a gesture as soon as the frame in hand is the current one. */
  run(gesture: () => void): void {
    if (!this.flight) {
      gesture();
      return;
    }
    this.queue.push(gesture);
    // The message may have been lost. If it was not, its revision makes the copy harmless.
    if (this.health === "slow" && this.queue.length % 8 === 1) this.post(this.flight.message);
  }

  send(intent: Intent, handle?: Handler): void {
    const message = { ...intent, id: uniqueId(), revision: this.model.get("_frame").revision };
    this.flight = { message, handle };
    this.timer = setTimeout(() => this.setHealth("slow"), PATIENCE);
    this.post(message);
  }

  /** Say whether anyone is looking, for the clock. It brings a fresh frame, but is not waited for. */
  attend(present: boolean): void {
    this.post({ do: present ? "look" : "leave" });
  }

  receive(answer: Answer): void {
    if (this.flight?.message.id === answer.ack) this.flight.answer ??= answer;
    this.settle();
  }

  /** An answer can overtake the frame that it speaks of, so this runs on both. */
  settle(): void {
    const answer = this.flight?.answer;
    if (!answer || answer.revision > this.model.get("_frame").revision) return;
    this.land(answer);
    while (!this.flight && this.queue.length) this.queue.shift()?.();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private post(message: object): void {
    try {
      this.model.send(message);
    } catch {
      this.land(null);
    }
  }

  private land(answer: Answer | null): void {
    clearTimeout(this.timer);
    const handle = this.flight?.handle;
    this.flight = null;
    // The waiting gestures were meant for a position that has not come about.
    if (!answer || answer.refusal || answer.error) this.queue = [];
    this.setHealth(answer ? "well" : "dead");
    if (answer && handle) handle(answer);
    else this.onAnswer(answer);
  }

  private setHealth(health: Link["health"]): void {
    this.health = health;
    this.onHealth();
  }
}
