/** This is the page's side of the worker. A player sees a change only once it has been stored. */

import type { PageData, PageRequest, PageUpdate } from "../shared/protocol";
import { fromBase64, loadRuntime } from "./runtime";
import { BrowserStore } from "./storage";
import type { FromWorker, ToWorker } from "./worker";

export type Stage = "fetching" | "starting" | "solver" | "ready";

export interface PythonOwner {
  onUpdate(update: PageUpdate): void;
  /** `share` says how much of Pyodide has been fetched. */
  onStage(stage: Stage, share: number): void;
  onStorage(isWorking: boolean): void;
  onFailure(cause: "fetch" | "python" | "solver", detail: string): void;
}

/** Throw if Pyodide cannot run here, so that nobody waits for it to be fetched. */
function startWorker(code: string): Worker {
  if (!("WebAssembly" in self)) throw new Error("WebAssembly is turned off.");
  let knowsModules = false;
  // A page that was opened from disk may start a module worker only from a data: address.
  const worker = new Worker(`data:text/javascript;base64,${code}`, {
    get type() {
      knowsModules = true;
      return "module" as const;
    },
  });
  if (!knowsModules) throw new Error("Workers cannot load modules.");
  return worker;
}

export class Python {
  hasFailed = false;
  private readonly worker: Worker;
  private readonly store: BrowserStore;
  private merges = 0;
  private queue: Promise<unknown>;

  constructor(
    data: PageData,
    workerCode: string,
    private readonly owner: PythonOwner,
  ) {
    this.worker = startWorker(workerCode);
    this.worker.onmessage = (event) => this.inTurn(() => this.receive(event.data));
    this.worker.onerror = (event) => this.fail("python", event.message);
    const merge = (base: Uint8Array, theirs: Uint8Array) => {
      this.merges += 1;
      this.post({ kind: "merge", base, theirs });
    };
    this.store = new BrowserStore(merge, owner.onStorage);
    this.queue = this.start(data).catch((error) => this.fail("fetch", String(error)));
  }

  send(request: PageRequest): void {
    if (this.hasFailed) throw new Error("Python is not running.");
    this.inTurn(async () => {
      await this.store.sync();
      this.post({ kind: "request", text: JSON.stringify(request) });
    });
  }

  private async start(data: PageData): Promise<void> {
    let isFetching = true;
    const onProgress = (share: number) => isFetching && this.owner.onStage("fetching", share);
    const { core, numpy } = await loadRuntime(data.runtime, onProgress);
    isFetching = false;
    this.owner.onStage("starting", 1);
    const sections = JSON.stringify(data.sections);
    this.post(
      { kind: "start", core, package: await fromBase64(data.package), sections },
      Object.values(core),
    );
    // Without NumPy the worker must still be told, so that it answers what has waited for it.
    void numpy()
      .catch(() => new ArrayBuffer(0))
      .then((wheel) => this.inTurn(() => this.post({ kind: "numpy", wheel }, [wheel])));
  }

  private async receive(message: FromWorker): Promise<void> {
    if (message.kind === "update") {
      if (message.store && message.merges === this.merges) await this.store.sync(message.store);
      this.owner.onUpdate(JSON.parse(message.text));
    } else if (message.kind === "failed") this.fail("python", message.text);
    else if (message.kind === "noSolver") this.owner.onFailure("solver", message.text);
    else if (!this.hasFailed)
      this.owner.onStage(message.kind === "started" ? "solver" : "ready", 1);
  }

  private inTurn(step: () => unknown): void {
    // After a step that failed, a view would wait for its answer for ever.
    this.queue = this.queue
      .then(() => this.hasFailed || step())
      .catch((error) => this.fail("python", String(error)));
  }

  private post(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker.postMessage(message, transfer);
  }

  private fail(cause: "fetch" | "python", detail: string): void {
    if (!this.hasFailed) this.owner.onFailure(cause, detail);
    this.hasFailed = true;
  }
}
