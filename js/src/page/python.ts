/** This is the page's side of Python. A player sees a change only once it has been stored. */

import type { PageRequest, PageUpdate, Section } from "../shared/protocol";
import { type Failure, Launcher, type Stage, type Update } from "./launcher";
import { BrowserStore } from "./storage";

export interface PythonOwner {
  onUpdate(update: PageUpdate): void;
  /** `share` says how much of Pyodide has been fetched. */
  onStage(stage: Stage, share: number): void;
  onStorage(isWorking: boolean): void;
  onFailure(failure: Failure, error: unknown): void;
}

const NO_READER =
  "The first screenshot needs a connection, to fetch the reader. If you have one, reload the page. You can also type the cards.";

export class Python {
  private hasFailed = false;
  private isStored = true;
  private readonly launcher: Launcher;
  private readonly store: BrowserStore;
  private merges = 0;
  private owner!: PythonOwner;
  private release = () => {};
  private queue = new Promise<unknown>((resolve) => {
    this.release = () => resolve(null);
  });

  /** Python starts at once, and its news waits for `connect`. */
  constructor() {
    this.launcher = new Launcher({
      onUpdate: (update) => this.inTurn(() => this.receive(update)),
      onStage: (stage, share) => this.inTurn(() => this.owner.onStage(stage, share)),
      onFailure: (failure, error, wasQuick) =>
        // All that the player has done is in the store, so a reload loses nothing.
        this.inTurn(() =>
          wasQuick && this.isStored ? location.reload() : this.fail(failure, error),
        ),
    });
    const merge = (base: Uint8Array, theirs: Uint8Array) => {
      this.merges += 1;
      this.launcher.post({ kind: "merge", base, theirs });
    };
    this.store = new BrowserStore(merge, (isWorking) => {
      this.isStored = isWorking;
      this.owner.onStorage(isWorking);
    });
  }

  get underWay(): Promise<void> {
    return this.launcher.underWay;
  }

  connect(sections: Section[], owner: PythonOwner): void {
    this.owner = owner;
    this.launcher.post({ kind: "sections", text: JSON.stringify(sections) });
    this.release();
  }

  send(request: PageRequest): void {
    if (this.hasFailed) throw new Error("Python is not running.");
    const post = () =>
      this.inTurn(async () => {
        await this.store.sync();
        this.launcher.post({ kind: "request", text: JSON.stringify(request) });
      });
    const { model, content } = request as { model: string; content: { do?: string; id: string } };
    if (content?.do !== "picture") return void post();
    this.launcher.loadReader().then(post, () => {
      const answer = { ack: content.id, revision: 0, error: NO_READER };
      this.owner.onUpdate({ states: {}, answers: [{ model, answer }], bookmarks: {}, opened: [] });
    });
  }

  private async receive({ store, merges, text }: Update): Promise<void> {
    if (store && merges === this.merges) await this.store.sync(store);
    this.owner.onUpdate(JSON.parse(text));
  }

  /** Return a promise that settles after this step, and after those that it adds. */
  private inTurn(step: () => unknown): Promise<unknown> {
    // After a step that failed, a view would wait for its answer for ever.
    this.queue = this.queue
      .then(() => this.hasFailed || step())
      .catch((error) => this.fail("python", error));
    return this.queue.then(() => this.queue);
  }

  private fail(failure: Failure, error: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = failure === "python";
    this.owner.onFailure(failure, error);
  }
}
