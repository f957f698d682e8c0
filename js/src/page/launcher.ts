/**
 * The launcher starts the worker: quickly from the cache if it can, and otherwise in the ordinary
 * way. If a quick start fails before its first answer, the owner notices nothing but the wait.
 */

import type { Launch } from "../shared/protocol";
import { buffersOf, clearCache, type Files, type Key, readCache, writeCache } from "./cache";
import { fromBase64, RuntimeError, RuntimeFiles, readerWeights } from "./runtime";
import type { FromWorker, ToWorker } from "./worker";

export type Stage = "fetching" | "starting" | "solver" | "ready";
export type Update = Extract<FromWorker, { kind: "update" }>;
export type Failure = "python" | "solver";

export interface LauncherOwner {
  /** This settles once the page has shown the update. */
  onUpdate(update: Update): Promise<unknown>;
  /** `share` says how much of Pyodide has been fetched. */
  onStage(stage: Stage, share: number): void;
  /** After a quick start that has failed, a reload will start in the ordinary way. */
  onFailure(failure: Failure, error: unknown, wasQuick: boolean): void;
}

/** A quick start that takes longer than this is taken to hang. */
const QUICK_MS = 15_000;
const MOMENT_MS = 300;

export const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";

/** These texts are at the end of the file, which may still be on its way. */
async function lateText(id: string): Promise<string> {
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  return textOf(id);
}

/** Throw if Pyodide cannot run here, so that nobody waits for it to be fetched. */
function startWorker(): Worker {
  if (!("WebAssembly" in self)) throw new Error("WebAssembly is turned off.");
  let knowsModules = false;
  // A page that was opened from disk may start a module worker only from a data: address.
  const worker = new Worker(`data:text/javascript;base64,${textOf("fc-worker")}`, {
    get type() {
      knowsModules = true;
      return "module" as const;
    },
  });
  if (!knowsModules) throw new Error("Workers cannot load modules.");
  return worker;
}

export class Launcher {
  private worker = startWorker();
  private onUnderWay = () => {};
  /** This settles once the worker has its image, or is known to have none, or after a moment. */
  readonly underWay = new Promise<void>((resolve) => {
    this.onUnderWay = resolve;
    setTimeout(resolve, MOMENT_MS);
  });
  private readonly launch: Launch = JSON.parse(textOf("fc-launch"));
  private readonly runtime = new RuntimeFiles(this.launch.runtime);
  /** Until the first answer, this has all that was posted, so that another worker can be told. */
  private unanswered: ToWorker[] | null = [];
  private isListening = false;
  /** This is true from a start from the cache until the solver has loaded. */
  private isQuick = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private wheel: Promise<Uint8Array | undefined> | undefined;
  private solverFiles: Promise<Files | undefined> | undefined;
  private solverError: unknown;
  private hasReader = false;

  constructor(private readonly owner: LauncherOwner) {
    this.start(true).catch((error) => this.fail("python", error));
  }

  post(message: ToWorker): void {
    this.unanswered?.push(message);
    if (this.isListening) this.worker.postMessage(message);
  }

  /** Give the worker what it needs to read a screenshot. This may be called again if it fails. */
  async loadReader(): Promise<void> {
    if (this.hasReader || !this.launch.reader) return;
    this.post({
      kind: "reader",
      weights: await readerWeights(this.launch.reader, await lateText("fc-reader")),
    });
    this.hasReader = true;
  }

  /** Python's memory records whether the browser has JSPI, which an update may change. */
  private key(kind: "image" | "solver"): Key {
    return [kind, `${this.launch.build} ${"Suspending" in WebAssembly}`];
  }

  private async start(mayBeQuick: boolean): Promise<void> {
    const { worker, launch, owner } = this;
    worker.onmessage = (event) => this.receive(event.data);
    worker.onerror = (event) => this.fail("python", event.message);
    let isFetching = true;
    const [core, image] = await Promise.all([
      this.runtime.core((share) => isFetching && owner.onStage("fetching", share)),
      mayBeQuick ? this.readImage() : undefined,
    ]).finally(() => {
      isFetching = false;
    });
    owner.onStage("starting", 1);
    this.isQuick = image !== undefined;
    document.body.dataset.start = image ? "quick" : "ordinary";
    if (image) this.timer = setTimeout(() => this.fail("python", "It took too long."), QUICK_MS);
    else this.fetchWheel();
    const source = image
      ? { image }
      : { package: await fromBase64(await lateText("fc-package")), startup: launch.startup };
    // Files that were fetched are still to be stored, so those are copied.
    const spare = buffersOf({ ...(this.runtime.fetched.length ? {} : core), ...image });
    worker.postMessage({ kind: "start", core, source } satisfies ToWorker, spare);
    for (const waiting of this.unanswered ?? []) worker.postMessage(waiting);
    this.isListening = true;
    this.onUnderWay();
    if (image) this.solverFiles = readCache(this.key("solver"));
  }

  private async readImage(): Promise<Files | undefined> {
    const image = await readCache(this.key("image"));
    if (!image) this.onUnderWay();
    return image;
  }

  /** Without NumPy the worker must still be told, so that it answers what has waited for it. */
  private fetchWheel(): Promise<Uint8Array | undefined> {
    this.wheel ??= this.runtime.numpy().catch((error) => {
      this.solverError = error;
      return new Uint8Array();
    });
    return this.wheel;
  }

  private async loadSolver(): Promise<void> {
    const files = this.isQuick ? await this.solverFiles : undefined;
    const wheel = files ? undefined : await this.fetchWheel();
    this.solverFiles = undefined;
    this.worker.postMessage({ kind: "solver", files, wheel } satisfies ToWorker, buffersOf(files));
  }

  private receive(message: FromWorker): void {
    if (message.kind === "update") {
      const shown = this.owner.onUpdate(message);
      if (!this.unanswered) return;
      this.unanswered = null;
      clearTimeout(this.timer);
      // Moves that have waited in a preview are sent once this is shown, and so come first.
      void shown.then(() => this.loadSolver());
    } else if (message.kind === "keep") void this.keep(message);
    else if (message.kind === "failed") void this.fail("python", message.text);
    else if (message.kind === "noSolver")
      void this.fail("solver", this.solverError ?? message.text);
    else {
      this.isQuick &&= message.kind === "started";
      this.owner.onStage(message.kind === "started" ? "solver" : "ready", 1);
    }
  }

  private async keep({ part, files }: Extract<FromWorker, { kind: "keep" }>): Promise<void> {
    const entries = [...this.runtime.fetched.splice(0), [this.key(part), files] as const];
    await Promise.all(entries.map(([key, kept]) => writeCache(key, kept)));
    document.body.dataset.kept = part;
  }

  private async fail(failure: Failure, error: unknown): Promise<void> {
    const isCacheAtFault = this.isQuick && !(error instanceof RuntimeError);
    this.isQuick = false;
    clearTimeout(this.timer);
    if (!isCacheAtFault) return this.owner.onFailure(failure, error, false);
    console.warn("The quick start failed.", error);
    if (!this.unanswered) return this.owner.onFailure(failure, error, await clearCache());
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    [this.worker, this.isListening] = [startWorker(), false];
    await this.start(false).catch((next) => this.fail("python", next));
  }
}
