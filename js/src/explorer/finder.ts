/** The finder takes a node's number, a board or some moves, and selects the node. */

import { PATIENCE_MS } from "../shared/connection";
import { onEnter, plainButton } from "../shared/controls";
import { h, setText, uniqueId } from "../shared/dom";
import { formatNumber } from "../shared/format";
import type { Answer, FoundFrame } from "../shared/protocol";

export interface FinderOwner {
  /** Ask Python, or throw if the kernel is gone. A saved page has no one to ask. */
  send: ((message: object) => void) | null;
  /** Return the active search and its number of nodes. */
  active(): [number, number];
  select(search: number, node: number): void;
}

export class Finder {
  readonly element: HTMLElement;
  private readonly field = h("textarea", { rows: "1", "aria-label": "Position to find" });
  private readonly note = h("small", { "aria-live": "polite" });
  private asked = { id: "", text: "" };
  private found: FoundFrame["nodes"] = [];
  private next = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `example` has moves that lead to a node, or is empty. */
  constructor(
    private readonly owner: FinderOwner,
    example: string,
  ) {
    const moves = example ? `moves: ${example}` : "moves";
    this.field.placeholder = owner.send ? `A node, a board, or ${moves}` : "A node number";
    onEnter(this.field, () => this.find());
    const find = plainButton("Find", () => this.find());
    this.element = h("div", { class: "fc-finder" }, this.field, find, this.note);
  }

  receive({ ack, data, refusal, error }: Answer): void {
    if (ack !== this.asked.id) return;
    const { nodes = [], text = refusal ?? error ?? "" } = data?.found ?? {};
    [this.found, this.next] = [nodes, 0];
    if (nodes.length) this.showNext();
    else this.say(text);
  }

  private find(): void {
    const [text, { owner }] = [this.field.value.trim(), this];
    const [search, size] = owner.active();
    // Two digits alone could also be a move, and a number is the likelier meaning.
    const node = /^(node\s*)?\d[\d,]*$/i.test(text) ? Number(text.replace(/\D/g, "")) : null;
    if (!text) this.say("");
    else if (node !== null && node < size) {
      owner.select(search, node);
      this.say("");
    } else if (node !== null) this.say(`The last node is ${formatNumber(size - 1)}.`);
    else if (!owner.send) this.say("A saved page finds a node only by its number.");
    else if (text === this.asked.text && this.found.length) this.showNext();
    else this.ask(text, owner.send);
  }

  private ask(text: string, send: (message: object) => void): void {
    [this.asked, this.found] = [{ id: uniqueId(), text }, []];
    try {
      send({ id: this.asked.id, do: "find", text });
      this.say("Looking…");
      this.timer = setTimeout(
        () => this.say("Still looking. The kernel may be busy."),
        PATIENCE_MS,
      );
    } catch {
      this.say("The kernel is gone. Run this cell again.");
    }
  }

  private showNext(): void {
    const { length } = this.found;
    this.owner.select(...(this.found[this.next] as [number, number]));
    this.say(length > 1 ? `This is ${this.next + 1} of ${length}. Find again for the next.` : "");
    this.next = (this.next + 1) % length;
  }

  private say(text: string): void {
    clearTimeout(this.timer);
    setText(this.note, text);
  }
}
