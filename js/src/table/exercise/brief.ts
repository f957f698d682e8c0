/** The brief has an exercise's text, its task and its hints, and the way to the other tasks. */

import { control, plainButton } from "../../shared/controls";
import { h, setText } from "../../shared/dom";
import type { Intent, TaskFrame } from "../../shared/protocol";
import type { Part } from "../../shared/view";
import type { TableView } from "../view";
import type { Example } from "./example";
import { courseMap, handIn, solvedText } from "./panels";
import { studentBar } from "./student";

export function taskBrief(view: TableView, example: Example): Part {
  const [heading, title] = [h("span"), h("b", { class: "fc-task-title" })];
  const [text, instruction] = [
    h("p", { "aria-live": "polite" }),
    h("b", { class: "fc-instruction" }),
  ];
  const [steps, hints] = [
    h("div", { class: "fc-course" }),
    h("div", { class: "fc-hints", role: "status" }),
  ];
  const map = plainButton("Course map", view.opener("The course", courseMap));
  const hand = plainButton("Hand in…", view.opener("Hand in", handIn));
  const [trainer, student] = [trainerBar(view), studentBar(view)];
  const head = h("div", { class: "fc-brief-head" }, heading, map, hand);
  const element = h(
    "div",
    { class: "fc-brief" },
    trainer.element,
    student.element,
    head,
    title,
    steps,
    text,
    instruction,
    hints,
  );
  let drawn = "";
  const update = () => {
    const { task } = view;
    element.hidden = !task;
    if (!task) return;
    const step = example.step();
    trainer.update();
    student.update();
    const solved = view.panels.element.querySelector<HTMLElement>(".fc-solved");
    if (solved) setText(solved, solvedText(view));
    setText(heading, task.heading);
    setText(title, task.title);
    setText(text, step ? step.text : task.text);
    text.classList.toggle("fc-commentary", Boolean(step));
    setText(instruction, step ? "" : task.instruction);
    [map.hidden, hand.hidden] = [!task.lesson?.course.length, !task.studentName];
    const state = JSON.stringify([task.steps, task.hints, Boolean(step)]);
    if (drawn === state) return;
    drawn = state;
    if (steps.matches(":focus-within")) view.focus();
    steps.replaceChildren(...stepButtons(view, task));
    hints.replaceChildren(...(step ? [] : task.hints).map((hint) => h("p", {}, hint)));
  };
  return { element, update };
}

function stepButtons(view: TableView, { steps, lesson, studentName }: TaskFrame): HTMLElement[] {
  const noun = lesson ? "Exercise" : studentName === null ? "Mistake" : "Problem";
  const make = (shown: string, label: string, current: boolean, done: boolean, intent: Intent) => {
    const state = { "aria-current": String(current), "data-done": String(done) };
    return control(
      { title: label, "aria-label": label, ...state },
      () => view.accept(intent),
      shown,
    );
  };
  const buttons = steps.map(({ done, current }, index) => {
    const label = `${noun} ${index + 1}${done ? ", done" : ""}`;
    return make(done ? "✓" : String(index + 1), label, current, done, { do: "step", index });
  });
  if (lesson?.example.length)
    buttons.unshift(make("Example", "Example", lesson.isExampleOpen, false, { do: "example" }));
  return buttons;
}

function trainerBar(view: TableView): Part {
  const [rating, change, score] = [h("b"), h("i"), h("small")];
  const theme = h("select", { "aria-label": "Theme" });
  theme.addEventListener("change", () => view.request({ do: "theme", name: theme.value }));
  const skip = plainButton("Skip", () => view.accept({ do: "onward" }));
  const element = h(
    "div",
    { class: "fc-trainer" },
    h("div", {}, "Rating ", rating, change, score),
    h("div", { class: "fc-row" }, theme, skip),
  );
  const update = () => {
    const trainer = view.task?.trainer;
    element.hidden = !trainer;
    if (!trainer) return;
    const options = [["", "All themes"], ...trainer.themes];
    if (!theme.length)
      theme.append(...options.map(([value = "", title = ""]) => h("option", { value }, title)));
    if (!view.connection.isWaiting) theme.value = trainer.theme;
    setText(rating, String(trainer.rating));
    setText(
      change,
      trainer.change ? `${trainer.change > 0 ? "+" : "−"}${Math.abs(trainer.change)}` : "",
    );
    change.dataset.isUp = String(trainer.change > 0);
    setText(score, trainer.tried ? `${trainer.solved} of ${trainer.tried} solved` : "");
  };
  return { element, update };
}
