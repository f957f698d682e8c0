/**
 * The time that is shown is a trait, but goes to Python only now and then while it moves.
 *
 * Each message makes the kernel busy and idle, and the notebook takes longer to show that than we
 * take to draw.
 */

export const SEND_EVERY_MS = 250;

interface Model {
  get(name: "time"): number;
  set(name: "time", value: number): void;
}

export class SharedTime {
  /** This is kept from the model, where the echo of an earlier time would replace it. */
  private unsent: number | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly model: Model,
    private readonly save: () => void,
  ) {}

  get value(): number {
    return this.unsent ?? this.model.get("time");
  }

  /** Set the trait, to be saved by the caller or not at all. */
  put(time: number): void {
    this.unsent = null;
    this.model.set("time", time);
  }

  /** Send the time at once, or soon if one was just sent. */
  send(time: number): void {
    this.unsent = time;
    if (this.timer === undefined) this.flush();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unsent === null) return;
    this.put(this.unsent);
    this.save();
    this.timer = setTimeout(() => this.flush(), SEND_EVERY_MS);
  }
}
