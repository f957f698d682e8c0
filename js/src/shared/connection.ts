/** The connection to Python has one intent in flight, and later gestures wait for its answer. */

import { uniqueId } from "./dom";
import type { Answer, Intent } from "./protocol";

export const PATIENCE_MS = 1500;
export const GESTURES_PER_RETRY = 8;

/** A handler takes an intent's answer, and with it the job of showing a refusal. */
export type Handler = (answer: Answer) => void;

/** A kernel that is "slow" has not answered yet, so it is busy or gone. To a "dead" one, sending fails. */
export type Health = "well" | "slow" | "dead";

export interface ConnectionOwner {
  /** Send a message, or throw if the kernel is gone. */
  send(message: object): void;
  /** Return the revision of the newest frame. */
  revision(): number;
  /** Take an answer that has no handler of its own, or null if none will come. */
  onAnswer(answer: Answer | null): void;
  onHealth(): void;
}

interface Pending {
  message: { id: string };
  handle: Handler | undefined;
  answer?: Answer;
}

export class Connection {
  health: Health = "well";
  private pending: Pending | null = null;
  private queue: (() => void)[] = [];
  private isPolling = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly owner: ConnectionOwner) {}

  get isWaiting(): boolean {
    return this.pending !== null;
  }

  get hasQueue(): boolean {
    return this.queue.length > 0;
  }

  dropQueue(): void {
    this.queue = [];
  }

  /** Act on a gesture as soon as the frame in hand is the current one. */
  whenCurrent(gesture: () => void): void {
    if (!this.pending) {
      gesture();
      return;
    }
    this.queue.push(gesture);
    // The message may have been lost. If it was not, its revision makes the copy harmless.
    const isDue = this.queue.length % GESTURES_PER_RETRY === 1;
    if (this.health === "slow" && isDue) this.post(this.pending.message);
  }

  send(intent: Intent, handle?: Handler): void {
    const message = { ...intent, id: uniqueId(), revision: this.owner.revision() };
    this.pending = { message, handle };
    this.timer = setTimeout(() => this.setHealth("slow"), PATIENCE_MS);
    this.post(message);
  }

  /** Send an intent that needs no revision, without waiting for its answer. */
  notify(intent: Intent, id?: string): void {
    this.post(id ? { ...intent, id } : intent);
  }

  /** Ask for the newest frame, unless the last request for it is still unanswered. */
  poll(): void {
    if (this.isPolling) return;
    this.isPolling = true;
    this.notify({ do: "poll" });
  }

  receive(answer: Answer): void {
    this.isPolling = false;
    if (this.pending?.message.id === answer.ack) this.pending.answer ??= answer;
    this.onFrame();
  }

  /** An answer can overtake the frame that it speaks of, so it is held until that has come. */
  onFrame(): void {
    const answer = this.pending?.answer;
    if (!answer || answer.revision > this.owner.revision()) return;
    this.finish(answer);
    while (!this.pending && this.queue.length) this.queue.shift()?.();
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private post(message: object): void {
    try {
      this.owner.send(message);
    } catch {
      this.finish(null);
    }
  }

  private finish(answer: Answer | null): void {
    clearTimeout(this.timer);
    const handle = this.pending?.handle;
    this.pending = null;
    // The waiting gestures were meant for a position that has not come about.
    if (!answer || answer.refusal || answer.error) this.queue = [];
    this.setHealth(answer ? "well" : "dead");
    if (answer && handle) handle(answer);
    else this.owner.onAnswer(answer);
  }

  private setHealth(health: Health): void {
    this.health = health;
    this.owner.onHealth();
  }
}
