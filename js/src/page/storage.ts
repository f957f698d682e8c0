/** The browser keeps the store's file, for all tabs. A tab never replaces one that it has not seen. */

import { clearCache } from "./cache";
import { completion, result } from "./database";

const [DATABASE, FILES] = ["freecell-widget", "files"];

/** `version` is a name that changes with each write. It is kept apart so that it is quick to read. */
interface StoreFile {
  version: string;
  bytes: Uint8Array;
}

export class BrowserStore {
  private known: StoreFile = { version: "", bytes: new Uint8Array() };
  private database: Promise<IDBDatabase> | undefined;
  private transaction: IDBTransaction | undefined;
  /** This settles once the page is back from its latest stay in the browser's Back cache. */
  private back: Promise<unknown> = Promise.resolve();

  /**
   * `onOther` is given the file that this tab knew, and the one that another has stored since.
   * `onHealth` is told whether games are being kept.
   */
  constructor(
    private readonly onOther: (base: Uint8Array, theirs: Uint8Array) => void,
    private readonly onHealth: (isWorking: boolean) => void,
  ) {
    window.addEventListener("pagehide", ({ persisted }) => persisted && this.freeze());
  }

  /** Look for another tab's changes. If there are none, store `bytes`, if they are given. */
  async sync(bytes?: Uint8Array, mayMakeRoom = true): Promise<void> {
    const { back } = this;
    try {
      await back;
      this.database ??= open();
      const database = await this.database;
      if (back !== this.back) return this.sync(bytes);
      const transaction = database.transaction(FILES, bytes ? "readwrite" : "readonly");
      this.transaction = transaction;
      const files = transaction.objectStore(FILES);
      const version: string | undefined = await result(files.get("version"));
      if (version && version !== this.known.version) {
        const base = this.known.bytes;
        this.known = { version, bytes: await result(files.get("store")) };
        this.onOther(base, this.known.bytes);
      } else if (bytes) {
        const next = { version: crypto.getRandomValues(new Uint32Array(2)).join(), bytes };
        files.put(next.version, "version");
        files.put(bytes, "store");
        await completion(transaction);
        this.known = next;
        this.onHealth(true);
      }
    } catch (error) {
      if (back !== this.back) return this.sync(bytes);
      // The cache shares the site's room, and the player's games come first.
      const isFull = (error as Error | null)?.name === "QuotaExceededError";
      if (isFull && mayMakeRoom && (await clearCache())) return this.sync(bytes, false);
      this.database = undefined;
      this.onHealth(false);
    }
  }

  /**
   * In WebKit, a frozen page's transaction locks the store for every other page, and one that
   * begins while the page thaws is never answered. So `sync` starts again when that is over.
   */
  private freeze(): void {
    this.back = new Promise((resolve) =>
      window.addEventListener("pageshow", () => setTimeout(resolve), { once: true }),
    );
    try {
      this.transaction?.abort();
    } catch {
      // It has ended already.
    }
  }
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  return result(request);
}
