/** A page's model gives a view what a widget's model gives it in a notebook. */

import type { Answer, PageRequest } from "../shared/protocol";

export type State = Record<string, unknown>;
type Listener = (answer?: Answer) => void;
type Request = Omit<PageRequest, "model">;

const DEFAULTS = { unfolded: false, speed: 1, four_colour: false };

export class PageModel {
  readonly state: State;
  private readonly listeners = new Map<string, Set<Listener>>();
  /** While a model is only a preview, the view's requests wait here. */
  private waiting: Request[] | null;
  private lastId: string | undefined;

  constructor(
    state: State,
    private readonly post: (request: Request) => void,
    isPreview = false,
  ) {
    this.state = { ...DEFAULTS, ...state };
    this.waiting = isPreview ? [] : null;
  }

  /** Return whether the view shows this position already, so that its gestures still apply. */
  isPreviewOf(state: State): boolean {
    const position = ({ _frame, _chapters }: State) => {
      const { revision, piles, line } = _frame as State;
      return JSON.stringify([revision, piles, line, _chapters]);
    };
    return this.waiting !== null && position(state) === position(this.state);
  }

  /** Take over the state from Python, and pass on the requests that have waited. */
  connect(state: State): void {
    const waiting = this.waiting ?? [];
    this.waiting = null;
    const { index: _, _chapters, ...rest } = state;
    this.update(rest);
    for (const request of waiting) this.post(request);
  }

  /** Python will not answer, so a view must not wait for it. */
  stop(error: string): void {
    this.waiting = null;
    if (this.lastId) this.emit("msg:custom", { ack: this.lastId, revision: 0, error });
  }

  /** All values change before any listener hears of one, as in a notebook. */
  update(changes: State): void {
    Object.assign(this.state, changes);
    for (const name of Object.keys(changes)) this.emit(`change:${name}`);
  }

  emit(name: string, answer?: Answer): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) listener(answer);
  }

  get(name: string): unknown {
    return this.state[name];
  }

  set(name: string, value: unknown): void {
    if (this.state[name] === value) return;
    this.update({ [name]: value });
    // Python keeps the settings. A view's place and speed are its own.
    if (typeof value !== "number") this.request({ kind: "set", content: { name, value } });
  }

  save_changes(): void {}

  send(content: { id?: string }): void {
    this.lastId = content.id ?? this.lastId;
    this.request({ kind: "message", content });
  }

  on(name: string, listener: Listener): void {
    this.listeners.set(name, (this.listeners.get(name) ?? new Set()).add(listener));
  }

  off(name: string, listener: Listener): void {
    this.listeners.get(name)?.delete(listener);
  }

  private request(request: Request): void {
    if (this.waiting) this.waiting.push(request);
    else this.post(request);
  }
}
