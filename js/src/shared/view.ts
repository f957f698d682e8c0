/** A view on which cards are handled has a board, panels, and a connection to Python. */

import { Board } from "../board/board";
import { Connection, type Handler } from "./connection";
import { h } from "./dom";
import { Panels } from "./panels";
import type { Answer, AnswerData, Intent } from "./protocol";

/** A part of a widget draws itself from the view. */
export interface Part {
  element: HTMLElement;
  update(): void;
}

interface Model {
  get(name: "_sprite"): string;
  send(message: object): void;
}

export abstract class View {
  /** A refusal or an error shows until the next gesture. */
  complaint: { text: string; tone: "refusal" | "error" } | null = null;
  /** This is whether the host can show another widget in this one's place. */
  canOpen = false;
  readonly board: Board;
  readonly connection: Connection;
  readonly panels: Panels;
  readonly liveRegion = h("div", { class: "fc-spoken", "aria-live": "polite" });

  constructor(
    model: Model,
    readonly root: HTMLElement,
    readonly redraw: () => void,
    signal: AbortSignal,
    isPlayable = true,
  ) {
    this.board = new Board(model.get("_sprite"), signal, isPlayable);
    this.panels = new Panels(root);
    this.connection = new Connection({
      send: (message) => model.send(message),
      revision: () => this.revision(),
      onAnswer: (answer) => this.onAnswer(answer),
      onHealth: redraw,
    });
    signal.addEventListener("abort", () => this.connection.close());
  }

  /** Return the revision of the newest frame. */
  protected abstract revision(): number;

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
