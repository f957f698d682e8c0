/** These panels show the map of the course, and hand in a problem set. */

import { button, control, download } from "../../shared/controls";
import { h } from "../../shared/dom";
import type { CourseEntry } from "../../shared/protocol";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";

export function courseMap(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const course = view.task?.lesson?.course ?? [];
  const row = ({ name, title, part, done, current, isNext }: CourseEntry, at: number) => {
    const [count, isDone] = [done.filter(Boolean).length, done.every(Boolean)];
    const state = isDone ? "done" : `${count} of ${done.length}${isNext ? ", next" : ""}`;
    const element = control(
      {
        "aria-label": `${title}, ${state}`,
        "aria-current": String(current),
        "data-done": String(isDone),
      },
      () => send({ do: "lesson", name }, () => view.panels.close()),
      h("i", {}, isDone ? "✓" : String(at + 1)),
      h("span", {}, title),
      isNext ? h("b", {}, "Next") : "",
      h(
        "span",
        { class: "fc-dots" },
        ...done.map((one) => h("span", { "data-done": String(one) })),
      ),
    );
    return part === course[at - 1]?.part
      ? [element]
      : [h("p", { class: "fc-caption" }, part), element];
  };
  const left = course.filter(({ done }) => !done.every(Boolean)).length;
  const end = left
    ? `The end is ${left} ${left > 1 ? "lessons" : "lesson"} away.`
    : "★ You have finished the course.";
  return [
    h(
      "div",
      { class: "fc-map" },
      h("p", { "data-done": String(!left) }, end),
      ...course.flatMap(row),
    ),
    error,
  ];
}

export function solvedText({ task }: TableView): string {
  if (!task) return "";
  const solved = `${task.steps.filter(({ done }) => done).length} of ${task.steps.length}`;
  return task.checking || task.checkingOthers
    ? `${task.studentName}, your answers are still being checked, and ${solved} are right so far. You need not wait: the file has them all.`
    : `${task.studentName}, you have solved ${solved}. You can go on afterwards, and hand in again.`;
}

export function handIn(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const name = view.task?.studentName ?? "";
  const status = h("p", { role: "status" });
  const save = () =>
    send({ do: "handIn", name }, ({ answers = "" }) => {
      const file = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}-answers.json`;
      download(file, answers);
      status.textContent = `Your browser is saving ${file}. Send that file to your teacher.`;
    });
  return [
    h("p", { class: "fc-question fc-solved" }, solvedText(view)),
    h("div", { class: "fc-row" }, button("Download answers", save)),
    error,
    status,
  ];
}
