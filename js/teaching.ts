/** The coach's badge, and the brief of a lesson or puzzle. */

import type { Part } from "./chrome";
import { button } from "./controls";
import { h, setText } from "./dom";
import { request } from "./hand";
import type { Intent, Model } from "./protocol";
import type { State } from "./state";

const BADGES = { winning: "✓ Can be won", losing: "✕ Cannot be won", unknown: "? Not known" };

export function coachBadge(state: State, model: Model): Part {
  const element = h("span", { class: "fc-coach", role: "status" });
  const update = () => {
    const { frame, piles } = state;
    // While a move is unconfirmed, the frame's verdict is on the position before it.
    const coach = piles === frame.piles ? frame.coach : null;
    const verdict = coach && (coach.final || coach.verdict !== "unknown") ? coach.verdict : null;
    element.hidden = !model.get("coach") || frame.won;
    element.dataset.outlook = verdict ?? "";
    setText(element, verdict ? BADGES[verdict] : "Thinking…");
  };
  return { element, update };
}

export function taskBrief(state: State): Part {
  const element = h("div", { class: "fc-brief" });
  const [title, text, instruction] = [h("b"), h("p"), h("b", { class: "fc-instruction" })];
  const [course, answer] = [h("div", { class: "fc-course" }), h("span", { role: "status" })];
  const send = (intent: Intent) => {
    state.root.focus({ preventScroll: true });
    request(state, intent);
  };
  let offer: Intent | null = null;
  let drawn = "";
  const onward = button("", () => offer && send(offer));
  const feedback = h("div", { class: "fc-feedback" }, h("span", {}, instruction, answer), onward);
  element.append(h("div", { class: "fc-brief-head" }, title, course), text, feedback);
  const update = () => {
    const { task } = state.frame;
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
