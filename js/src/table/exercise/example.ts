/** A worked example takes the place of the exercise's cards. Stepping through it needs no kernel. */

import { Board } from "../../board/board";
import { Actions } from "../../shared/actions";
import { button } from "../../shared/controls";
import { h, setText } from "../../shared/dom";
import { trouble } from "../../shared/message";
import { EXAMPLE, type ExampleStep } from "../../shared/protocol";
import type { TableView } from "../view";

export type Example = ReturnType<typeof workedExample>;

export function workedExample(view: TableView, signal: AbortSignal) {
  // Most tables have no example, and a board costs a copy of the card art.
  let board: Board | undefined;
  let [at, shown, first] = [0, -1, ""];
  const steps = () => (view.task?.lesson?.isExampleOpen ? view.task.lesson.example : []);
  const step = (): ExampleStep | undefined => steps()[at];
  const go = (by: number) => {
    at = Math.min(Math.max(at + by, 0), steps().length - 1);
    view.redraw();
  };
  const [counter, felt] = [h("span", { class: "fc-counter" }), h("div")];
  const actions = new Actions(EXAMPLE, {
    first: { run: () => go(-Infinity) },
    back: { run: () => go(-1), isEnabled: () => at > 0 },
    forward: { run: () => go(1) },
    last: { run: () => go(Infinity) },
  });
  const next = button("Next", () => {
    if (at + 1 < steps().length) return go(1);
    view.accept({ do: "onward" });
  });
  const bar = h(
    "div",
    { class: "fc-toolbar fc-replay-head" },
    counter,
    ...actions.group("steps"),
    next,
  );

  function update(): void {
    const all = steps();
    bar.hidden = felt.hidden = !all.length;
    if (first !== JSON.stringify(all[0])) [at, shown, first] = [0, -1, JSON.stringify(all[0])];
    const now = step();
    if (!now) return;
    if (!board) {
      board = new Board(view.model.get("_sprite"), signal, true);
      felt.append(board.element);
    }
    const isLast = at + 1 === all.length;
    const mark = () =>
      board?.mark({
        lit: now.highlight,
        drawn: now.arrows,
        arrow: now.isTrap ? undefined : now.moves[0],
      });
    setText(counter, trouble(view)?.text ?? `Example, ${at + 1} of ${all.length}`);
    setText(next, isLast ? "Try it yourself" : "Next");
    next.classList.toggle("fc-repeats", !isLast);
    actions.update();
    if (shown === at) return;
    board.finishAnimation();
    board.mark({});
    board.play(at === shown + 1 ? (all[shown]?.moves ?? []) : [], now.piles, () => {}, mark);
    shown = at;
  }

  return { bar, felt, step, update, onKey: (event: KeyboardEvent) => actions.onKey(event) };
}
