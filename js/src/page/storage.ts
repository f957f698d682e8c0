/** The browser keeps the store's file, for all tabs. A tab never replaces one that it has not seen. */

const [DATABASE, FILES] = ["freecell-widget", "files"];

/** `version` is a name that changes with each write. It is kept apart so that it is quick to read. */
interface StoreFile {
  version: string;
  bytes: Uint8Array;
}

const result = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class BrowserStore {
  private known: StoreFile = { version: "", bytes: new Uint8Array() };
  private database: Promise<IDBDatabase> | undefined;

  /**
   * `onOther` is given the file that this tab knew, and the one that another has stored since.
   * `onHealth` is told whether games are being kept.
   */
  constructor(
    private readonly onOther: (base: Uint8Array, theirs: Uint8Array) => void,
    private readonly onHealth: (isWorking: boolean) => void,
  ) {}

  /** Look for another tab's changes. If there are none, store `bytes`, if they are given. */
  async sync(bytes?: Uint8Array): Promise<void> {
    try {
      this.database ??= open();
      const transaction = (await this.database).transaction(
        FILES,
        bytes ? "readwrite" : "readonly",
      );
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
        await new Promise((resolve, reject) => {
          transaction.oncomplete = resolve;
          transaction.onabort = reject;
        });
        this.known = next;
        this.onHealth(true);
      }
    } catch {
      this.database = undefined;
      this.onHealth(false);
    }
  }
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  return result(request);
}
