/** This module gets Pyodide's files, from a server or from one script beside the page. */

import { h } from "../shared/dom";

/** These are the files, each with its size in MB, by which the progress is reckoned. */
const CORE = {
  "pyodide.mjs": 0.02,
  "pyodide.asm.mjs": 1.25,
  "pyodide.asm.wasm": 9.6,
  "python_stdlib.zip": 2.55,
  "pyodide-lock.json": 0.12,
};
const CORE_BYTES = Object.values(CORE).reduce((sum, size) => sum + size) * 1e6;
const STALLED_MS = 30_000;

export type CoreFiles = Record<keyof typeof CORE, ArrayBuffer>;

export interface Runtime {
  core: CoreFiles;
  /** Only the solver needs NumPy, so this is asked for once the rest is there. */
  numpy(): Promise<ArrayBuffer>;
}

export async function fromBase64(text: string): Promise<ArrayBuffer> {
  return (await fetch(`data:;base64,${text}`)).arrayBuffer();
}

/** `address` is that of a folder if it ends in a slash. `onProgress` is given a share of 1. */
export async function loadRuntime(
  address: string,
  onProgress: (share: number) => void,
): Promise<Runtime> {
  let received = 0;
  const count = (bytes: number) => {
    received += bytes;
    onProgress(Math.min(received / CORE_BYTES, 1));
  };
  const packed = address.endsWith("/") ? null : await loadScript(address);
  const get = (name: string) =>
    packed ? fromBase64(packed[name] ?? "") : download(address + name, count);
  const pairs = await Promise.all(Object.keys(CORE).map(async (name) => [name, await get(name)]));
  const core: CoreFiles = Object.fromEntries(pairs);
  const lock = JSON.parse(new TextDecoder().decode(core["pyodide-lock.json"]));
  return { core, numpy: () => get(packed ? "numpy" : lock.packages.numpy.file_name) };
}

function loadScript(src: string): Promise<Record<string, string>> {
  return new Promise((resolve, reject) => {
    const script = h("script", { src });
    script.onerror = reject;
    script.onload = () => {
      const files = Reflect.get(self, "pyodideFiles");
      Reflect.deleteProperty(self, "pyodideFiles");
      if (files) resolve(files);
      else reject(new Error("The script is damaged."));
    };
    document.head.append(script);
  });
}

/** A school's filter may hold a request for ever, so one that brings nothing is given up. */
async function download(url: string, count: (bytes: number) => void): Promise<ArrayBuffer> {
  const stop = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED_MS);
  };
  wait();
  try {
    const response = await fetch(url, { signal: stop.signal, credentials: "omit" });
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        wait();
        count(chunk.length);
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(meter)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}
