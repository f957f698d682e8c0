/** The worker runs Python. The page hands it every file, so it never uses the network. */

import type { CoreFiles } from "./runtime";

export type ToWorker =
  | { kind: "start"; core: CoreFiles; package: ArrayBuffer; sections: string }
  | { kind: "numpy"; wheel: ArrayBuffer }
  | { kind: "request"; text: string }
  | { kind: "merge"; base: Uint8Array; theirs: Uint8Array };

/** An update says how many merges its store has had, since an earlier file must not be kept. */
export type FromWorker =
  | { kind: "started" | "solver" }
  | { kind: "update"; text: string; store: Uint8Array | undefined; merges: number }
  | { kind: "failed" | "noSolver"; text: string };

interface PythonWorker {
  dispatcher: { receive(text: string): void };
  merge(base: Uint8Array, theirs: Uint8Array): void;
  load_solver(wheel: ArrayBuffer): Promise<void>;
}

const post = (message: FromWorker) => self.postMessage(message);
const fail = (error: unknown) => post({ kind: "failed", text: String(error) });
let merges = 0;
let python: PythonWorker;
let queue = Promise.resolve();

async function start(
  core: CoreFiles,
  archive: ArrayBuffer,
  sections: string,
): Promise<PythonWorker> {
  // WebKit cannot read a Blob in a worker that came from a data: address.
  const load = (code: ArrayBuffer) =>
    import(
      `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(code))}`
    );
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1) as keyof CoreFiles;
    return new Response(core[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await load(core["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await load(core["pyodide.asm.mjs"])).default,
  });
  pyodide.unpackArchive(archive, "zip");
  const onUpdate = (text: string, store?: { toJs(): Uint8Array }) =>
    post({ kind: "update", text, store: store?.toJs(), merges });
  return pyodide.pyimport("freecell_widget.web.worker").Worker(sections, onUpdate);
}

async function handle(message: ToWorker): Promise<void> {
  if (message.kind === "start") {
    python = await start(message.core, message.package, message.sections);
    post({ kind: "started" });
  } else if (message.kind === "numpy") {
    python.load_solver(message.wheel).then(
      () => post({ kind: "solver" }),
      (error) => post({ kind: "noSolver", text: String(error) }),
    );
  } else if (message.kind === "merge") {
    merges += 1;
    python.merge(message.base, message.theirs);
  } else python.dispatcher.receive(message.text);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue.then(() => handle(data)).catch(fail);
};
