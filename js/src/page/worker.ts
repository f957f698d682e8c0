/** The worker runs Python. The page hands it every file, so it never uses the network. */

import { buffersOf, type Files } from "./cache";
import { Interpreter, LIBRARY, type Source } from "./interpreter";

export type ToWorker =
  | { kind: "start"; core: Files; source: Source }
  | { kind: "sections"; text: string }
  | { kind: "solver"; files?: Files; wheel?: Uint8Array }
  | { kind: "reader"; weights: Files[string] }
  | { kind: "request"; text: string }
  | { kind: "merge"; base: Uint8Array; theirs: Uint8Array };

/** An update says how many merges its store has had, since an earlier file must not be kept. */
export type FromWorker =
  | { kind: "started" | "solver" }
  | { kind: "keep"; part: "image" | "solver"; files: Files }
  | { kind: "update"; text: string; store: Uint8Array | undefined; merges: number }
  | { kind: "failed" | "noSolver"; text: string };

interface PythonWorker {
  dispatcher: { receive(text: string): void };
  merge(base: Uint8Array, theirs: Uint8Array): void;
  load_solver(wheel?: Uint8Array): Promise<void>;
}

const MODULE = "freecell_widget.web.worker";
const READER = `${LIBRARY}/freecell_widget/screenshots/weights.npz`;
const post = (message: FromWorker, transfer: Transferable[] = []) =>
  self.postMessage(message, { transfer });
const fail = (error: unknown) => post({ kind: "failed", text: String(error) });
const interpreter = new Interpreter();
let merges = 0;
let python: PythonWorker;
let image: Files | undefined;
let queue = Promise.resolve();

const keep = (part: "image" | "solver", files: Files) =>
  post({ kind: "keep", part, files }, buffersOf(files));

/** The page stores nothing before this has ended, so that the first moves do not wait for that. */
async function loadSolver(files: Files = {}, wheel?: Uint8Array): Promise<void> {
  try {
    interpreter.write(files);
    await python.load_solver(wheel);
    post({ kind: "solver" });
    if (wheel) keep("solver", interpreter.newFiles());
  } catch (error) {
    post({ kind: "noSolver", text: String(error) });
  }
  if (image) keep("image", image);
}

async function handle(message: ToWorker): Promise<void> {
  if (message.kind === "start") {
    image = await interpreter.start(message.core, message.source, MODULE);
  } else if (message.kind === "sections") {
    const onUpdate = (text: string, store?: { toJs(): Uint8Array }) =>
      post({ kind: "update", text, store: store?.toJs(), merges });
    python = interpreter.pyodide.pyimport(MODULE).Worker(message.text, onUpdate);
    post({ kind: "started" });
  } else if (message.kind === "solver") void loadSolver(message.files, message.wheel);
  else if (message.kind === "reader") interpreter.write({ [READER]: message.weights });
  else if (message.kind === "merge") {
    merges += 1;
    python.merge(message.base, message.theirs);
  } else python.dispatcher.receive(message.text);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => handle(data)).catch(fail);
};
