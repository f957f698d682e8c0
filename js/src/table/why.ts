/** A table tells why a move is bad: one that the held card could make, or one that was made. */

import { MistakeBox, type Remark } from "../mistake/mistake-box";
import { control, plainButton } from "../shared/controls";
import { keepFocus, setText } from "../shared/dom";
import type { Intent } from "../shared/protocol";
import type { TableView } from "./view";

export function whyBox(view: TableView, signal: AbortSignal) {
  let [turn, way] = [0, null as Intent | null];
  const back = plainButton("Take it back", () => way && view.accept(way));
  const next = plainButton("", () => {
    turn++;
    view.redraw();
  });
  // The box may lie over a long column, so the player can put it away.
  let hiddenAt = -1;
  const hide = control(
    { class: "fc-close-why", "aria-label": "Hide this" },
    () => {
      hiddenAt = view.frame.revision;
      view.redraw();
    },
    "×",
  );
  const box = new MistakeBox(
    {
      board: view.board,
      sprite: view.model.get("_sprite"),
      signal,
      redraw: view.redraw,
      opener: () => (view.canOpen ? (intent) => view.request(intent) : undefined),
      onAdvice: () => view.task && view.request({ do: "sawAdvice" }),
    },
    back,
    next,
    hide,
  );

  function choices(): Remark[] {
    const { frame, selection } = view;
    const { hint } = frame;
    const coach = view.tableFrame?.coach;
    way = null;
    if (view.piles !== frame.piles) return [];
    if (view.task) {
      const mistake = view.task.feedback?.mistake;
      return mistake ? [{ kind: "losing", verdict: "", mistake }] : [];
    }
    if (view.complaint || frame.thinking) return [];
    if (hint?.mistake && hint.undos) {
      way = { do: "undo", count: hint.undos };
      return [{ kind: "losing", verdict: hint.text, mistake: hint.mistake }];
    }
    if (hint || !coach) return [];
    const held = selection.held?.takesWhatFits ? selection.liftable() : selection.cards.slice(0, 1);
    const notes = coach.notes.filter(({ mistake }) => held.includes(mistake.move.card));
    if (selection.held || !coach.last || hiddenAt === frame.revision) return notes;
    way = { do: "takeBack" };
    return [coach.last];
  }

  function update(): void {
    const remarks = choices();
    turn = remarks.length > 1 ? turn % remarks.length : 0;
    box.show(remarks[turn] ?? null);
    if (!way) keepFocus(back);
    [back.hidden, next.hidden] = [!way, remarks.length < 2];
    hide.hidden = way?.do !== "takeBack";
    box.element.classList.toggle("fc-passing", Boolean(view.selection.held));
    // With the coach on, room for the box is always kept, so that the cards do not move.
    const needsRoom = !view.task && (remarks.length > 0 || view.model.get("coach"));
    view.board.element.classList.toggle("fc-with-why", needsRoom);
    view.board.element.classList.toggle("fc-coach-room", Boolean(view.model.get("coach")));
    setText(back, view.frame.hint ? "Go back" : "Take it back");
    setText(next, `Bad move ${turn + 1} of ${remarks.length} ›`);
  }

  return { element: box.element, update, marks: () => box.marks };
}
