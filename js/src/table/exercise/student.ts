/** A problem set asks who is working, and whether answers without a name are theirs. */

import { button, onEnter, plainButton } from "../../shared/controls";
import { h, setText, uniqueId } from "../../shared/dom";
import type { Part } from "../../shared/view";
import type { TableView } from "../view";

/** Until then the cards are out of play, so that no work is left for the next student to find. */
export const isAskingName = (view: TableView): boolean => view.task?.studentName === "";

export function studentBar(view: TableView): Part {
  const error = h("p", { class: "fc-fault", role: "alert" });
  const id = uniqueId();
  // The browser must not suggest the names of other students.
  const field = h("input", { id, maxlength: "200", autocomplete: "off", spellcheck: "false" });
  // While Python starts, the form stays open, and the student may give a better name.
  let correction: string | null = null;
  const give = (name: string) => {
    correction = null;
    view.request({ do: "student", name }, (answer) => {
      if (correction !== null && correction !== name) give(correction);
      else error.textContent = answer.refusal ?? answer.error ?? "";
    });
  };
  const start = () => {
    if (view.connection.isWaiting) correction = field.value;
    else give(field.value);
  };
  onEnter(field, start);
  const form = h(
    "div",
    { class: "fc-ask" },
    h("b", {}, "Who is working?"),
    h("label", { for: id }, "Your name, as your teacher knows it"),
    h("div", { class: "fc-row" }, field, button("Start", start)),
    h("small", {}, "Give the same name each time, and your answers come back."),
    error,
  );
  const name = h("b");
  const change = plainButton("Change student", () => view.accept({ do: "student" }));
  const working = h("div", { class: "fc-brief-head" }, h("span", {}, "Working: ", name), change);
  const found = h("span", { role: "status" });
  const answer = (mine: boolean) => () => view.accept({ do: "claim", mine });
  const question = h(
    "div",
    { class: "fc-ask" },
    h("b", {}, "Are these answers yours?"),
    found,
    h(
      "div",
      { class: "fc-row" },
      plainButton("They are mine", answer(true)),
      plainButton("Not mine", answer(false)),
    ),
  );
  const element = h("div", { class: "fc-student" }, form, working, question);
  let wasAsking = isAskingName(view);
  const update = () => {
    const [student, isAsking] = [view.task?.studentName ?? null, isAskingName(view)];
    const hasFocus = view.root.matches(":focus-within");
    element.hidden = student === null;
    [form.hidden, working.hidden, question.hidden] = [!isAsking, isAsking, !view.task?.unclaimed];
    setText(name, student ?? "");
    setText(found, view.task?.unclaimed ?? "");
    if (isAsking === wasAsking) return;
    [wasAsking, field.value] = [isAsking, ""];
    if (view.panels.isOpen) view.panels.close();
    if (hasFocus && isAsking) field.focus();
    else if (hasFocus) view.focus();
  };
  return { element, update };
}
