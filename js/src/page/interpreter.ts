/** This module starts Pyodide in the worker: afresh, or from an image that an earlier start made. */

import type { loadPyodide, PyodideInterface } from "pyodide";
import type { Files } from "./cache";

/** Our package, NumPy and all bytecode are in this folder. The player's store is not. */
export const LIBRARY = "/library";
/** In an image, a path has a file, and a number has the part of the memory that starts there. */
const isPath = (name: string) => name.startsWith("/");
const BLOCK = 1 << 16;
/** Python takes bytecode for stale if its source has another time, so all files have this one. */
const FILE_TIME = 1e12;
const ABI = "2026_0";
const ADDRESS = "https://pyodide.invalid/";

export type Source = { image: Files } | { package: ArrayBuffer; startup: string };

/** Leave out the blocks that have only zeros, which is about half. The last one gives the size. */
function split(memory: Files[string]): Files {
  const blocks: Files = {};
  for (let at = 0; at < memory.length; at += BLOCK) {
    const block = memory.subarray(at, at + BLOCK);
    const words = new Int32Array(block.buffer, block.byteOffset, block.length >> 2);
    if (at + BLOCK >= memory.length || words.some(Boolean)) blocks[at] = block;
  }
  return blocks;
}

function join(image: Files): Uint8Array {
  const blocks = Object.entries(image).filter(([name]) => !isPath(name));
  const memory = new Uint8Array(Math.max(...blocks.map(([at, { length }]) => Number(at) + length)));
  for (const [at, block] of blocks) memory.set(block, Number(at));
  return memory;
}

const textOf = (file?: Uint8Array) => new TextDecoder().decode(file);

/** Run Pyodide's largest script, whose text is pinned. To import it takes five times as long. */
function evaluated(script: string) {
  const body = script.replaceAll("import.meta.url", `"${ADDRESS}"`);
  return new Function(`"use strict";${body.replace("export default", "return")}`)();
}

/** Answer Pyodide's requests. Its WebAssembly is compiled meanwhile, in another thread. */
function supply(core: Files): void {
  const compiling = WebAssembly.compile(core["pyodide.asm.wasm"] as Files[string]);
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".zip") ? core["python_stdlib.zip"] : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
}

export class Interpreter {
  /** These files have been handed to Python, or to the page. */
  private readonly known = new Set<string>();
  private FS!: PyodideInterface["FS"];
  pyodide!: PyodideInterface;

  /** Start Python, and import `module`. After a fresh start, return an image of that. */
  async start(core: Files, source: Source, module: string): Promise<Files | undefined> {
    supply(core);
    const create = evaluated(textOf(core["pyodide.asm.mjs"]));
    const memory = "image" in source && join(source.image);
    const files: Files =
      "image" in source
        ? source.image
        : { [`${LIBRARY}/sitecustomize.py`]: new TextEncoder().encode(source.startup) };
    // WebKit cannot read a Blob in a worker that came from a data: address.
    const loader = encodeURIComponent(textOf(core["pyodide.mjs"]));
    const launch: typeof loadPyodide = (
      await import(`data:text/javascript;charset=utf-8,${loader}`)
    ).loadPyodide;
    this.pyodide = await launch({
      indexURL: ADDRESS,
      async createPyodideModule(settings) {
        const created = await create(settings);
        // Pyodide would copy the snapshot into a memory of the first size, which may be smaller.
        if (memory && memory.length > created.HEAP8.length) created.growMemory(memory.length);
        return created;
      },
      lockFileContents: JSON.stringify({ info: { abi_version: ABI }, packages: {} }),
      env: { PYTHONPATH: LIBRARY },
      fsInit: async (FS) => {
        this.FS = FS;
        this.write(files);
      },
      ...(memory ? { _loadSnapshot: memory } : { _makeSnapshot: true }),
    });
    if ("image" in source) return undefined;
    this.known.clear();
    this.pyodide.unpackArchive(source.package, "zip", { extractDir: LIBRARY });
    this.setTimes();
    this.pyodide.pyimport("importlib").invalidate_caches();
    this.pyodide.pyimport(module);
    try {
      return { ...this.newFiles(), ...split(this.pyodide.makeMemorySnapshot() as Files[string]) };
    } catch (error) {
      console.error(error); // Snapshots are experimental, and the game needs none.
      return undefined;
    }
  }

  write(files: Files): void {
    const entries = Object.entries(files).filter(([name]) => isPath(name));
    const folders = new Set(entries.map(([path]) => path.replace(/\/[^/]*$/, "")));
    for (const folder of folders) this.FS.mkdirTree(folder);
    for (const [path, bytes] of entries) {
      this.FS.writeFile(path, bytes, { canOwn: true });
      this.FS.utime(path, FILE_TIME, FILE_TIME);
      this.known.add(path);
    }
  }

  /** Return the files that have been made since the last call. */
  newFiles(): Files {
    const paths = this.paths(LIBRARY).filter((path) => !this.known.has(path));
    for (const path of paths) this.known.add(path);
    return Object.fromEntries(paths.map((path) => [path, this.FS.readFile(path)])) as Files;
  }

  private setTimes(): void {
    for (const path of this.paths(LIBRARY)) this.FS.utime(path, FILE_TIME, FILE_TIME);
  }

  private paths(path: string): string[] {
    if (!this.FS.isDir(this.FS.stat(path).mode)) return [path];
    const names = this.FS.readdir(path).filter((name: string) => !/^\.\.?$/.test(name));
    return names.flatMap((name: string) => this.paths(`${path}/${name}`));
  }
}
