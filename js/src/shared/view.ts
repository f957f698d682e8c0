/** A view on which cards are handled has a board, panels, and a connection to Python. */

import { Board } from "../board/board";
import { boardAction, keyName } from "../board/keys";
import type { Selection } from "../board/selection";
import type { Actions } from "./actions";
import { Connection, type Handler } from "./connection";
import { h } from "./dom";
import { type Emitter, listen } from "./host";
import { Panels } from "./panels";
import type { Answer, AnswerData, Intent } from "./protocol";

/** A part of a widget draws itself from the view. */
export interface Part {
  element: HTMLElement;
  update(): void;
}

interface Model extends Emitter {
  get(name: "_sprite"): string;
  get(name: "four_colour"): boolean;
  get(name: string): unknown;
  send(message: object): void;
}

const isInField = ({ target }: Event) => (target as Element).matches("input, select, textarea");

export abstract class View<M extends Model = Model> {
  /** A refusal or an error shows until the next gesture. */
  complaint: { text: string; tone: "refusal" | "error" } | null = null;
  /** This is whether another widget can be shown in this one's place. */
  canOpen = false;
  abstract readonly selection: Selection;
  readonly board: Board;
  readonly connection: Connection;
  readonly panels: Panels;
  readonly liveRegion = h("div", { class: "fc-spoken", "aria-live": "polite" });

  constructor(
    readonly model: M,
    readonly root: HTMLElement,
    private readonly draw: () => void,
    protected readonly signal: AbortSignal,
    isPlayable = true,
  ) {
    this.board = new Board(model.get("_sprite"), signal, isPlayable);
    this.panels = new Panels(root);
    this.connection = new Connection({
      send: (message) => model.send(message),
      revision: () => this.revision(),
      onAnswer: (answer) => this.onAnswer(answer),
      onHealth: this.redraw,
    });
    const listeners = {
      "change:_frame": () => this.onFrame(),
      "change:four_colour": this.redraw,
      "change:left_handed": this.redraw,
      "msg:custom": (answer: Answer) => this.connection.receive(answer),
    };
    listen(model, listeners, signal);
    signal.addEventListener("abort", () => this.connection.close());
  }

  /** Return the revision of the newest frame. */
  protected abstract revision(): number;

  protected abstract onFrame(): void;

  readonly redraw = (): void => {
    // It goes on the parent, which also holds the widgets that this one opens.
    const isLeftHanded = Boolean(this.model.get("left_handed"));
    this.root.parentElement?.classList.toggle("fc-left-handed", isLeftHanded);
    this.draw();
    this.root.classList.toggle("fc-four", Boolean(this.model.get("four_colour")));
    this.root.dataset.waiting = String(this.connection.isWaiting);
  };

  /** Return a function that opens a panel, or closes it again. */
  opener(title: string, content: (view: this) => Node[]): () => void {
    return () => this.panels.toggle(title, () => content(this));
  }

  /** Act on a key, and return whether it means something here. A field that `isTyped` in keeps it. */
  onKey(
    event: KeyboardEvent,
    actions: Pick<Actions, "forKey">,
    isTyped = isInField(event),
  ): boolean {
    const key = keyName(event);
    if (this.panels.isOpen) return this.panels.onKey(event);
    if (isTyped) {
      if (key === "escape") this.focus();
      return key === "escape";
    }
    if ((event.target as Element).matches("button, select") && ["enter", " "].includes(key))
      return false;
    const action = actions.forKey(event);
    if (!action) return !(event.ctrlKey || event.metaKey || event.altKey) && this.onCardKey(key);
    this.focus();
    action();
    return true;
  }

  /** Handle cards by a key, and return whether it means something on the board. */
  protected onCardKey(
    key: string,
    action = boardAction(this.selection, this.board.layout, key),
  ): boolean {
    if (!action) return false;
    this.root.classList.add("fc-keyboard");
    this.focus(); // Otherwise the Enter of "6 Enter" would press a button that had the focus.
    this.gesture(action);
    return true;
  }

  /** Every gesture goes through here, so that it waits its turn and ends in a redraw. */
  gesture(action: () => void): void {
    this.connection.whenCurrent(() => {
      this.board.finishAnimation();
      this.complaint = null;
      action();
      this.redraw();
    });
  }

  /** Send an intent from within a gesture. If Python asks back, the player's choice goes after. */
  send(intent: Intent, handle?: Handler): void {
    this.selection.held = null;
    this.connection.send(intent, (answer) => {
      const question = answer.data?.question;
      const sendChoice = (choice: string) => this.request({ ...intent, choice } as Intent, handle);
      if (question) this.panels.ask(question, sendChoice);
      else if (handle) handle(answer);
      else this.onAnswer(answer);
    });
  }

  /** Make a gesture that does nothing but send an intent. */
  request(intent: Intent, handle?: Handler): void {
    this.gesture(() => this.send(intent, handle));
  }

  /** Take an offer that the frame makes. While an answer is awaited, that offer is out of date. */
  accept(intent: Intent): void {
    this.focus(); // The offer's button is about to go.
    if (!this.connection.isWaiting) this.request(intent);
  }

  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  announce(text: string): void {
    this.liveRegion.replaceChildren(h("span", {}, text));
  }

  protected onAnswer(answer: Answer | null): void {
    if (answer?.refusal) this.complaint = { text: answer.refusal, tone: "refusal" };
    if (answer?.error) this.complaint = { text: answer.error, tone: "error" };
    this.redraw();
  }
}

/** A refusal shows in the panel's `error` element, so that what was typed is kept. */
export function panelRequests(view: View) {
  const error = h("p", { class: "fc-fault", role: "alert" });
  const send = (intent: Intent, done: (data: AnswerData) => void) =>
    view.request(intent, (answer) => {
      error.textContent = answer.refusal ?? answer.error ?? "";
      if (error.textContent) error.scrollIntoView({ block: "nearest" });
      else done(answer.data ?? {});
    });
  return { error, send };
}
