/** A lesson or puzzle has a brief, with its text and its task, and a box for feedback. */

import { button } from "../shared/controls";
import { h, setText } from "../shared/dom";
import type { CourseEntry, Intent } from "../shared/protocol";
import type { Part } from "../shared/view";
import type { TableView } from "./view";

function send(view: TableView, intent: Intent): void {
  view.focus();
  view.accept(intent);
}

export function taskBrief(view: TableView): Part {
  const [title, text, instruction] = [h("b"), h("p"), h("b", { class: "fc-instruction" })];
  const course = h("div", { class: "fc-course" });
  const head = h("div", { class: "fc-brief-head" }, title, course);
  const element = h("div", { class: "fc-brief" }, head, text, instruction);
  let drawnCourse = "";
  const update = () => {
    const task = view.frame.mode === "exercise" && view.frame.task;
    element.hidden = !task;
    if (!task) return;
    setText(title, task.title);
    setText(text, task.text);
    setText(instruction, task.instruction);
    if (drawnCourse === JSON.stringify(task.course)) return;
    drawnCourse = JSON.stringify(task.course);
    course.replaceChildren(...task.course.map((entry, at) => lessonButton(view, entry, at + 1)));
  };
  return { element, update };
}

function lessonButton(view: TableView, entry: CourseEntry, number: number): HTMLElement {
  const label = `${entry.title}${entry.done ? ", done" : ""}`;
  const attributes = {
    type: "button",
    title: label,
    "aria-label": label,
    "aria-current": String(entry.current),
    "data-done": String(entry.done),
  };
  const element = h("button", attributes, entry.done ? "✓" : String(number));
  element.addEventListener("click", () => send(view, { do: "lesson", name: entry.name }));
  return element;
}

export function feedbackBox(view: TableView): Part {
  const answer = h("span", { role: "status" });
  let offer: Intent | null = null;
  const onward = button("", () => offer && send(view, offer));
  const element = h("div", { class: "fc-feedback" }, answer, onward);
  const update = () => {
    const task = view.frame.mode === "exercise" && view.frame.task;
    element.hidden = !task;
    if (!task) return;
    const status = task.feedback?.kind ?? "";
    const isNews = element.dataset.status !== status;
    setText(answer, task.checking ? "Checking…" : (task.feedback?.text ?? ""));
    element.dataset.status = status;
    const next = task.course[task.course.findIndex(({ current }) => current) + 1];
    offer = status === "wrong" ? { do: "restart" } : null;
    if (status === "correct" && next) offer = { do: "lesson", name: next.name };
    onward.hidden = !offer;
    setText(onward, status === "wrong" ? "Try again" : "Next lesson");
    // Under a narrow table the box may be out of sight. The attempt is over, so the cards may move.
    const isOver = status === "wrong" || status === "correct";
    if (isNews && isOver && view.root.matches(":focus-within"))
      element.scrollIntoView({ block: "nearest" });
  };
  return { element, update };
}
