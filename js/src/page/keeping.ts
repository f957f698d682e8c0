/** This module helps a player to keep their games: by the browser's promise, the app, or a file. */

import { button, download, plainButton } from "../shared/controls";
import { h } from "../shared/dom";
import type { BackupNews, PageRequest } from "../shared/protocol";
import { showDialog } from "./dialog";

const OFFERED = "freecell-widget offered a backup";
const MAX_BYTES = 50_000_000;
const AT_RISK = "This browser may delete your games and your work.";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

export interface KeepingOwner {
  send(kind: PageRequest["kind"], content: string | null): void;
  /** Show the offer, or without content remove it. */
  notify(...content: (Node | string)[]): void;
}

const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

export class Keeping {
  private readonly status = h("p", { role: "status" });
  private install: InstallPrompt | undefined;
  private isPromised = false;

  constructor(
    private readonly isSite: boolean,
    private readonly owner: KeepingOwner,
  ) {
    window.addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.install = event as InstallPrompt;
    });
  }

  /** Firefox puts this question to the player, so it waits until there is something to lose. */
  async onProgress(): Promise<void> {
    try {
      this.isPromised = (await navigator.storage?.persist?.()) ?? false;
      if (this.isPromised || localStorage.getItem(OFFERED)) return;
      localStorage.setItem(OFFERED, "yes");
    } catch {
      return; // The page says already that this browser stores nothing.
    }
    this.owner.notify(
      AT_RISK,
      plainButton("Keep them…", () => this.open()),
    );
  }

  open(): void {
    this.owner.notify();
    this.say("");
    const chooser = h("input", { type: "file", hidden: "", "aria-label": "Backup file" });
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) this.restore(file);
      chooser.value = "";
    });
    const kept = this.isPromised
      ? "This browser has promised to keep your games and your work, until you clear its data."
      : "Your games and your work are only in this browser, which may delete them.";
    const save = button("Save a backup", () => this.request("backup", null, "Saving…"));
    const restore = plainButton("Restore a backup…", () => chooser.click());
    showDialog(
      "Keep your games",
      h("p", {}, kept),
      h("p", {}, "A backup is one file with everything. Restoring it adds to what is here."),
      h("div", { class: "fc-row" }, save, restore, chooser),
      this.status,
      ...this.installing(),
    );
  }

  onNews({ text, file, isRefusal }: BackupNews): void {
    const name = `freecell-backup-${new Date().toLocaleDateString("sv")}.json`;
    if (file) download(name, file);
    this.say(file ? `Your browser is saving ${name}. ${text}` : text, isRefusal);
  }

  private get canInstall(): boolean {
    return this.isSite && isSecureContext && location.protocol !== "file:" && !isInstalled();
  }

  private installing(): Node[] {
    if (!this.canInstall) return [];
    const caption = h(
      "p",
      {},
      h("b", {}, "Install it as an app, which keeps them and works offline."),
    );
    const { install } = this;
    if (!install) {
      const steps =
        "On an iPhone or iPad, press Safari’s Share and then Add to Home Screen. The app starts empty there, so restore a backup in it. Elsewhere, look for Install in the browser’s menu.";
      return [caption, h("p", {}, steps)];
    }
    const ask = plainButton("Install the app", () => {
      this.install = undefined; // A prompt can be shown only once.
      ask.closest("dialog")?.close();
      void install.prompt();
    });
    return [caption, h("div", { class: "fc-row" }, ask)];
  }

  private restore(file: File): void {
    const reader = new FileReader();
    reader.onload = () =>
      this.request("restore", String(reader.result).split(",")[1] ?? "", "Restoring…");
    reader.onerror = () => this.say("That file cannot be read.", true);
    if (file.size > MAX_BYTES) this.say("That is too large to be a backup.", true);
    else reader.readAsDataURL(file.slice());
  }

  private request(kind: PageRequest["kind"], content: string | null, waiting: string): void {
    try {
      this.owner.send(kind, content);
      this.say(waiting);
    } catch {
      this.say("The game has stopped. Reload the page, and try again.", true);
    }
  }

  private say(text: string, isRefusal = false): void {
    this.status.textContent = text;
    this.status.classList.toggle("fc-fault", isRefusal);
  }
}
