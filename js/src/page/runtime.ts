/** This module gets Pyodide's files: from the cache, a server, or one script beside the page. */

import { h } from "../shared/dom";
import type { CheckedFile, Runtime } from "../shared/protocol";
import { type Files, type Key, readCache, writeCache } from "./cache";

const STALLED_MS = 30_000;

/** The message is for the player. */
export class RuntimeError extends Error {}

export async function fromBase64(text: string): Promise<ArrayBuffer> {
  return (await fetch(`data:;base64,${text}`)).arrayBuffer();
}

export class RuntimeFiles {
  /** These were not in the cache, and belong there. */
  readonly fetched: [Key, Files][] = [];
  private script: Promise<Record<string, string>> | undefined;

  constructor(private readonly runtime: Runtime) {}

  /** `onProgress` is given a share of 1. */
  core(onProgress: (share: number) => void): Promise<Files> {
    const total = this.runtime.core.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    const count = (bytes: number) => {
      received += bytes;
      onProgress(Math.min(received / total, 1));
    };
    return this.get("core", this.runtime.core, (file) => this.load(file, count));
  }

  async numpy(): Promise<Uint8Array | undefined> {
    const { numpy } = this.runtime;
    return (await this.get("numpy", [numpy], (file) => this.load(file, () => {})))[numpy.name];
  }

  private async get(
    kind: Key[0],
    wanted: CheckedFile[],
    load: (file: CheckedFile) => Promise<Blob>,
  ): Promise<Files> {
    const key: Key = [kind, wanted.map(({ integrity }) => integrity).join()];
    const kept = await readCache(key);
    if (kept) return kept;
    const pair = async (file: CheckedFile) => {
      const blob = await load(file);
      return [file.name, await checked(blob, file, this.runtime.address)];
    };
    const files: Files = Object.fromEntries(await Promise.all(wanted.map(pair)));
    this.fetched.push([key, files]);
    return files;
  }

  private async load(file: CheckedFile, count: Counter): Promise<Blob> {
    const { address, numpy } = this.runtime;
    try {
      if (address.endsWith("/")) return await download(address + file.name, count);
      this.script ??= loadScript(address);
      const text = (await this.script)[file === numpy ? "numpy" : file.name];
      return new Blob([await fromBase64(text ?? "")]);
    } catch (cause) {
      throw new RuntimeError(whyMissing(address), { cause });
    }
  }
}

/** `inside` is the file in Base64, unless it is beside the page. */
export async function readerWeights(file: CheckedFile, inside: string): Promise<Files[string]> {
  if (inside) return new Uint8Array(await fromBase64(inside));
  const key: Key = ["reader", file.integrity];
  let weights = (await readCache(key))?.[file.name];
  if (!weights) {
    weights = await checked(await download(file.name, () => {}), file, "this site");
    await writeCache(key, { [file.name]: weights });
  }
  return weights;
}

type Counter = (bytes: number) => void;

function whyMissing(address: string): string {
  if (!address.endsWith("/"))
    return `the file ${address} is missing or damaged. It must be in the same folder as this page.`;
  const folder = new URL(address, location.href);
  if (location.protocol === "https:" && folder.protocol === "http:")
    return `this page has an https address, and a browser does not let it fetch Python (Pyodide) from an http one, ${folder}. Whoever published the page must give Pyodide an https address.`;
  if (folder.protocol === "file:") return "this page is part of a site, and needs a web server.";
  return `Python (Pyodide) could not be fetched from ${folder}. Check your connection, and reload the page.`;
}

/** The browser checks the hash. `crypto.subtle` could too, but a page on plain http lacks it. */
async function checked(blob: Blob, file: CheckedFile, address: string): Promise<Files[string]> {
  const url = URL.createObjectURL(blob);
  try {
    return new Uint8Array(await (await fetch(url, { integrity: file.integrity })).arrayBuffer());
  } catch (cause) {
    const text = `${file.name} from ${address} is not the file that this page was published with, so it was not run. It is damaged, or a network filter has changed it.`;
    throw new RuntimeError(text, { cause });
  } finally {
    URL.revokeObjectURL(url);
  }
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
function download(url: string, count: Counter): Promise<Blob> {
  // Unlike a stream from `fetch`, this goes on while the page is busy with drawing its cards.
  const request = new XMLHttpRequest();
  let [timer, received] = [0, 0];
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), STALLED_MS);
  };
  request.onprogress = ({ loaded }) => {
    wait();
    count(loaded - received);
    received = loaded;
  };
  request.responseType = "blob";
  request.open("GET", url);
  request.send();
  wait();
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      clearTimeout(timer);
      if (request.status === 200) resolve(request.response);
      else reject(new Error(`${url} answered ${request.status}.`));
    };
  });
}
