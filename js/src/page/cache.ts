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

/** Return the buffers to hand over with a message, so that the files are not copied. */
export const buffersOf = (files: Files = {}) => [
  ...new Set(Object.values(files).map(({ buffer }) => buffer)),
];

/** One buffer is read far sooner than many. A Blob would be too, but WebKit may refuse to keep it. */
interface Entry {
  bytes: Files[string];
  places: [name: string, start: number, end: number][];
  sum: number;
  written: number;
}

/** This finds damage, and is quick enough for 50 MB at each start. It does not resist forgery. */
function checksum(buffer: ArrayBuffer): number {
  const words = new Int32Array(buffer);
  let sum = words.length;
  for (let at = 0; at < words.length; at++)
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (words[at] as number), 0x9e3779b1);
  return sum;
}

function pack(files: Files): Entry {
  let end = 0;
  const places = Object.entries(files).map(([name, { length }]): Entry["places"][number] => {
    end += length;
    return [name, end - length, end];
  });
  const bytes = new Uint8Array(4 * Math.ceil(end / 4));
  for (const [name, start] of places) bytes.set(files[name] as Uint8Array, start);
  return { bytes, places, sum: checksum(bytes.buffer), written: Date.now() };
}

function unpack({ bytes, places, sum }: Entry): Files | undefined {
  if (checksum(bytes.buffer) !== sum) return undefined;
  return Object.fromEntries(places.map(([name, start, end]) => [name, bytes.subarray(start, end)]));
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
  const reading = use("readonly", async (entries) => unpack(await result(entries.get(key))));
  // A tab that was frozen while it wrote can lock the cache.
  return Promise.race([reading, new Promise<undefined>((done) => setTimeout(done, PATIENCE_MS))]);
}

export async function writeCache(key: Key, files: Files): Promise<void> {
  await use("readwrite", async (entries) => {
    entries.put(pack(files), key);
    const keys = (await result(entries.index("written").getAllKeys())) as Key[];
    const alike = keys.filter(([kind]) => kind === key[0]);
    for (const old of alike.slice(0, -KEPT_OF_A_KIND)) entries.delete(old);
  });
}

/** Return whether the cache is empty now. */
export async function clearCache(): Promise<boolean> {
  return (await use("readwrite", (entries) => result(entries.clear()).then(() => true))) ?? false;
}
