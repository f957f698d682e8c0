/** The brief of a lesson or puzzle has its text, its task and the feedback. */

import { button } from "../shared/controls";
import { h, setText } from "../shared/dom";
import type { Intent } from "../shared/protocol";
import type { Part, TableView } from "./view";

export function taskBrief(view: TableView): Part {
  const element = h("div", { class: "fc-brief" });
  const [title, text, instruction] = [h("b"), h("p"), h("b", { class: "fc-instruction" })];
  const [course, answer] = [h("div", { class: "fc-course" }), h("span", { role: "status" })];
  const send = (intent: Intent) => {
    view.focus();
    view.request(intent);
  };
  let offer: Intent | null = null;
  let drawn = "";
  const onward = button("", () => offer && send(offer));
  const feedback = h("div", { class: "fc-feedback" }, h("span", {}, instruction, answer), onward);
  element.append(h("div", { class: "fc-brief-head" }, title, course), text, feedback);
  const update = () => {
    const task = view.frame.mode === "exercise" && view.frame.task;
    element.hidden = !task;
    if (!task) return;
    const status = task.feedback?.kind ?? "";
    setText(title, task.title);
    setText(text, task.text);
    setText(instruction, task.instruction);
    setText(answer, task.checking ? "Checking…" : (task.feedback?.text ?? ""));
    feedback.dataset.status = status;
    const next = task.course[task.course.findIndex(({ current }) => current) + 1];
    offer = status === "wrong" ? { do: "restart" } : null;
    if (status === "correct" && next) offer = { do: "lesson", name: next.name };
    onward.hidden = !offer;
    setText(onward, status === "wrong" ? "Try again" : "Next lesson");
    if (drawn === JSON.stringify(task.course)) return;
    drawn = JSON.stringify(task.course);
    course.replaceChildren(
      ...task.course.map(({ name, title, done, current }, at) => {
        const label = `${title}${done ? ", done" : ""}`;
        const attributes = {
          type: "button",
          title: label,
          "aria-label": label,
          "aria-current": String(current),
        };
        const dot = h(
          "button",
          { ...attributes, "data-done": String(done) },
          done ? "✓" : String(at + 1),
        );
        dot.addEventListener("click", () => send({ do: "lesson", name }));
        return dot;
      }),
    );
  };
  return { element, update };
}
