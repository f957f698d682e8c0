/** The answer takes the editor's place. It has the verdict, and then the plan or the way back. */

import { Board } from "../board/board";
import { Guide } from "../replay/guide";
import { button, onEnter, plainButton, tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { lifeWithin } from "../shared/host";
import type { AnswerFrame, WayBackFrame } from "../shared/protocol";
import type { Pictures } from "./pictures";
import { news } from "./status";
import type { EditorView } from "./view";

const paragraphs = (texts: string[]) => texts.map((text) => h("p", {}, text));

export function answerSlot(view: EditorView, pictures: Pictures, signal: AbortSignal) {
  const [holder, notice] = [h("div"), h("p", { class: "fc-answer-news", role: "alert" })];
  let shown: { id: number; guide: Guide | null; life: AbortController } | null = null;
  // The view closes an answer by itself, so that it need not wait for a kernel that may be gone.
  let closedId = 0;
  /** Why this position is lost has been read, and leaves its room to the way back. */
  let lastPiles = "";

  function close(): void {
    closedId = shown?.id ?? 0;
    view.connection.notify({ do: "closeAnswer" });
    view.redraw();
  }

  const step = (at: number) => holder.classList.toggle("fc-under-way", at > 0);

  function askForEarlier(): Node[] {
    const attributes = { inputmode: "numeric", placeholder: "Deal number", maxlength: "24" };
    const number = h("input", { ...attributes, "aria-label": "Deal number" });
    const send = () =>
      number.value.trim() ? view.request({ do: "nameDeal", number: number.value }) : number.focus();
    onEnter(number, send);
    return [
      h("b", {}, "Go back to where it can be won"),
      h(
        "p",
        {},
        "Undo some moves in your app and take another screenshot, or give the deal’s number.",
      ),
      button("Earlier screenshot…", () => pictures.choose(true)),
      h("div", { class: "fc-row" }, number, plainButton("Use this deal", send)),
    ];
  }

  function wayBack({ text, piles, start }: WayBackFrame): Node[] {
    const plan = (whole_way: boolean) => () => {
      view.isAfresh = true;
      view.request({ do: "goBack", whole_way });
    };
    const buttons = [
      ...(piles ? [button("Show the plan from here", plan(false))] : []),
      ...(start ? [plainButton(`Plan from ${start}`, plan(true))] : []),
    ];
    return [...paragraphs(text.slice(1)), ...buttons];
  }

  function open(answer: AnswerFrame) {
    const [life, back] = [lifeWithin(signal), answer.wayBack];
    const board = new Board(view.model.get("_sprite"), life.signal, true);
    board.show(back?.piles ?? answer.piles, false);
    board.mark(back?.piles ? { lit: back.lit } : { shutIn: answer.shutIn });
    const isExplained = lastPiles === JSON.stringify(answer.piles);
    lastPiles = JSON.stringify(answer.piles);
    const guide = answer.plan && new Guide(board, answer.plan, answer.turns, { close, step });
    // A guide opens where it was left, but whoever gives a position again is back at its start.
    if (view.isAfresh) guide?.actions.onKey(new KeyboardEvent("keydown", { key: "Home" }));
    view.isAfresh = false;
    const help = [
      ...(back ? wayBack(back) : []),
      ...(answer.canLookBack && !back?.piles ? askForEarlier() : []),
    ];
    const head = h(
      "div",
      { class: "fc-toolbar" },
      tool("back", "Cards", close),
      h("span", {}, answer.title),
      tool("picture", "Screenshot", () => pictures.choose()),
    );
    const verdict = h(
      "div",
      { class: "fc-answer-verdict", "data-outlook": answer.outlook },
      h("b", {}, answer.headline),
      ...paragraphs(back && isExplained ? [] : answer.explanation),
    );
    if (back) verdict.append(h("p", { class: "fc-sentence" }, back.text[0] ?? ""));
    if (back?.piles) board.element.prepend(h("p", {}, "An earlier position, which can be won"));
    const side = guide?.element ?? h("div", { class: "fc-way-back" }, ...help);
    const attributes = { class: "fc-answer", role: "region", "aria-label": "The answer" };
    holder.replaceChildren(h("div", attributes, head, verdict, notice, board.element, side));
    view.announce([answer.headline, ...answer.explanation, ...(back?.text ?? [])].join(" "));
    return { id: answer.id, guide, life };
  }

  function update(): void {
    const wanted = view.frame.answer?.id === closedId ? null : view.frame.answer;
    const message = wanted && news(view);
    setText(notice, message?.text ?? "");
    notice.dataset.tone = message?.tone ?? "";
    if (wanted?.id === shown?.id) return;
    if (view.root.matches(":focus-within")) view.focus();
    shown?.life.abort();
    holder.replaceChildren();
    step(0);
    shown = wanted && open(wanted);
    view.root.classList.toggle("fc-answers", Boolean(shown));
    // On a phone, the button that asked may have been far down the page.
    if (view.root.getBoundingClientRect().top < 0) view.root.scrollIntoView({ block: "start" });
  }

  function onKey(event: KeyboardEvent): boolean {
    const target = event.target as Element;
    if (event.key === "Escape") close();
    if (event.key === " " && target.matches("button, input")) return false;
    return event.key === "Escape" || Boolean(shown?.guide?.actions.onKey(event));
  }

  return { element: holder, update, onKey, isShowing: () => shown !== null };
}
