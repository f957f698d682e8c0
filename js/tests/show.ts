/** This shows a real view on a model that plays back one of the recordings of tests/views/record.py. */

import { expect, inject, onTestFinished, vi } from "vitest";
import type { Answer } from "../src/shared/protocol";

type State = Record<string, unknown>;
type Listener = (answer?: Answer) => void;

interface Recording {
  state: State;
  steps: { intent: State; changes: State; answer: Answer }[];
}

declare module "vitest" {
  interface ProvidedContext {
    recordings: string;
  }
}

const RECORDINGS: Record<string, Recording> = JSON.parse(inject("recordings"));
const UNPROMPTED = ["poll", "visible", "close", "callRoll", "answerRoll", "endRoll"];

class Model {
  readonly state: State;
  /** These are the intents that the user has caused, without their envelopes. */
  readonly sent: State[] = [];
  isGone = false;
  private readonly steps: Recording["steps"];
  private readonly listeners = new Map<string, Set<Listener>>();
  private lastId = "";

  constructor(name: string, overrides: State) {
    const { state, steps } = structuredClone(RECORDINGS[name] as Recording);
    // No test looks at the art, and parsing it is most of a view's time.
    [this.state, this.steps] = [{ ...state, _sprite: "", ...overrides }, steps];
  }

  get = (name: string) => this.state[name];
  set = (name: string, value: unknown) => this.update({ [name]: value });
  off = (name: string, listener: Listener) => this.listeners.get(name)?.delete(listener);
  save_changes = vi.fn();

  on(name: string, listener: Listener): void {
    this.listeners.set(name, (this.listeners.get(name) ?? new Set()).add(listener));
  }

  send({ id, revision: _, ...intent }: State): void {
    if (this.isGone) throw new Error("The kernel is gone.");
    if (UNPROMPTED.includes(String(intent.do))) return;
    this.sent.push(intent);
    this.lastId = String(id);
  }

  /** Answer as Python did. The view must have sent what Python was sent. */
  answer(): void {
    const { intent, changes, answer } = this.steps.shift() as Recording["steps"][number];
    expect(this.sent.at(-1)).toEqual(intent);
    const ack = this.lastId;
    this.update(changes);
    this.emit("msg:custom", { ...answer, ack });
  }

  private update(changes: State): void {
    const names = Object.keys(changes).filter((name) => changes[name] !== this.state[name]);
    Object.assign(this.state, changes);
    for (const name of names) this.emit(`change:${name}`);
  }

  private emit(name: string, answer?: Answer): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) listener(answer);
  }
}

// happy-dom has no animations, and cannot compare a node with null.
Element.prototype.animate = () => new EventTarget() as Animation;
Element.prototype.getAnimations = () => [];
const { isEqualNode } = Node.prototype;
Node.prototype.isEqualNode = function (other) {
  return other !== null && isEqualNode.call(this, other);
};

const nameOf = (element: Element) => element.getAttribute("aria-label") ?? element.textContent;
const isShown = (element: Element) => !element.closest("[hidden]");

export function show(
  view: { render(props: never): () => void },
  recording: string,
  { state = {}, canOpen = true }: { state?: State; canOpen?: boolean } = {},
) {
  vi.useFakeTimers();
  const el = document.body.appendChild(document.createElement("div"));
  const model = new Model(recording, state);
  const close = view.render({ model, el, host: canOpen ? {} : undefined } as never);
  onTestFinished(() => {
    close();
    el.remove();
    vi.useRealTimers();
  });
  const root = el.querySelector(".fc-widget") as HTMLElement;
  root.focus();
  const all = (selector: string) =>
    [...root.querySelectorAll<HTMLElement>(selector)].filter(isShown);
  const button = (name: string) => {
    const found = all("button").find((element) => nameOf(element) === name);
    if (!found) throw new Error(`No button is named ${name}.`);
    return found;
  };
  /** Press a key such as "Control+z", and return whether the view took it. */
  const press = (keys: string) => {
    const [key = "", ...held] = keys.split(/\+(?=.)/).reverse();
    const event = new KeyboardEvent("keydown", {
      key,
      ctrlKey: held.includes("Control"),
      shiftKey: held.includes("Shift"),
      altKey: held.includes("Alt"),
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    return !document.activeElement?.dispatchEvent(event);
  };
  return {
    root,
    model,
    all,
    button,
    press,
    keys: (...keys: string[]) => keys.map(press),
    click: (name: string) => button(name).click(),
    names: (selector: string) => all(`${selector} button`).map(nameOf),
    disabled: (selector: string) => all(`${selector} [aria-disabled=true]`).map(nameOf),
    text: (selector: string) =>
      all(selector)
        .map((element) => element.textContent)
        .join(" "),
    panel: () => all("[role=dialog]").map(nameOf)[0],
    helpLines() {
      const cells = all(".fc-keys > span").map((cell) => cell.textContent);
      return cells.flatMap((keys, at) => (at % 2 ? [] : `${keys}: ${cells[at + 1]}`));
    },
    /** Return the pile on which a card is drawn. */
    pileOf: (card: string) => all(`[data-card="${card}"]`)[0]?.parentElement?.dataset.pile,
  };
}
