/**
 * The cache has what makes a return visit quick. Nothing in it is the player's, and all of it can
 * be made again, so a cache that fails is the same as an empty one.
 */

import { completion, result } from "./database";

export type Files = Record<string, Uint8Array<ArrayBuffer>>;
export type Key = [kind: "core" | "numpy" | "reader" | "image" | "solver", id: string];

const [DATABASE, ENTRIES] = ["freecell-widget-cache", "entries"];
/** One site may have the app and some homework, whose packages differ. */
const KEPT_OF_A_KIND = 2;
const PATIENCE_MS = 5_000;

/** This finds damage, and is quick enough for 50 MB at each start. It does not resist forgery. */
export function checksum(files: Files): number {
  let sum = 0;
  for (const bytes of Object.values(files)) {
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    sum = mix(mix(mix(sum, words), bytes.subarray(4 * words.length)), [bytes.length]);
  }
  return sum;
}

function mix(start: number, values: ArrayLike<number>): number {
  let sum = start;
  for (let at = 0; at < values.length; at++) {
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (values[at] as number), 0x9e3779b1);
  }
  return sum;
}

async function use<T>(
  mode: IDBTransactionMode,
  work: (entries: IDBObjectStore) => Promise<T>,
): Promise<T | undefined> {
  let database: IDBDatabase | undefined;
  try {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(ENTRIES).createIndex("written", "written");
    database = await result(request);
    const transaction = database.transaction(ENTRIES, mode);
    const entries = transaction.objectStore(ENTRIES);
    return (await Promise.all([work(entries), completion(transaction)]))[0];
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

export async function readCache(key: Key): Promise<Files | undefined> {
  const reading = use("readonly", async (entries) => {
    const { files, sum } = await result(entries.get(key));
    return checksum(files) === sum ? (files as Files) : undefined;
  });
  // A tab that was frozen while it wrote can lock the cache.
  return Promise.race([reading, new Promise<undefined>((done) => setTimeout(done, PATIENCE_MS))]);
}

export async function writeCache(key: Key, files: Files): Promise<void> {
  await use("readwrite", async (entries) => {
    entries.put({ files, sum: checksum(files), written: Date.now() }, key);
    const keys = (await result(entries.index("written").getAllKeys())) as Key[];
    const alike = keys.filter(([kind]) => kind === key[0]);
    for (const old of alike.slice(0, -KEPT_OF_A_KIND)) entries.delete(old);
  });
}

/** Return whether the cache is empty now. */
export async function clearCache(): Promise<boolean> {
  return (await use("readwrite", (entries) => result(entries.clear()).then(() => true))) ?? false;
}
