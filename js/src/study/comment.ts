/** The comment on the move is a field that saves as you type, or plain text for a reader. */

import { h, setText, uniqueId } from "../shared/dom";
import type { Answer } from "../shared/protocol";
import type { StudyView } from "./view";

const SAVE_AFTER_MS = 400;

export function commentBox(view: StudyView, signal: AbortSignal) {
  const field = h("textarea", { "aria-label": "Comment", maxlength: "10000" });
  const shown = h("p", { tabindex: "0" });
  // What was typed shows, in the place of the tree's comment, until Python has answered for it.
  const typed = new Map<number, { text: string; id: string; revision?: number }>();
  let [fieldNode, isUnsent, timer] = [view.node.id, false, 0];

  view.flush = () => {
    const entry = isUnsent && typed.get(fieldNode);
    clearTimeout(timer);
    isUnsent = false;
    if (entry)
      view.connection.notify({ do: "comment", node: fieldNode, text: entry.text }, entry.id);
  };
  field.addEventListener("input", () => {
    typed.set(fieldNode, { text: field.value, id: uniqueId() });
    isUnsent = true;
    clearTimeout(timer);
    timer = setTimeout(view.flush, SAVE_AFTER_MS);
  });
  field.addEventListener("blur", view.flush);
  window.addEventListener("pagehide", view.flush, { signal });
  signal.addEventListener("abort", view.flush);

  function update(): void {
    const { node } = view;
    if (node.id !== fieldNode) view.flush();
    // An answer can overtake its frame, so the typed text stays until that has come too.
    for (const [id, { revision = Infinity }] of typed)
      if (revision <= (view.frame?.revision ?? 0)) typed.delete(id);
    const text = typed.get(node.id)?.text ?? node.comment;
    // Python trims a comment, and must not take away the space that was just typed.
    if (node.id !== fieldNode || field.value.trim() !== text.trim()) field.value = text;
    fieldNode = node.id;
    field.placeholder = node.before
      ? "Write a comment on this move"
      : "Write a comment on the start";
    field.readOnly = view.connection.health === "dead";
    setText(shown, node.comment);
    [field.hidden, shown.hidden] = [!view.canEdit, view.canEdit];
  }

  function onAnswer({ ack, revision, refusal, error }: Answer): void {
    for (const entry of typed.values()) {
      if (entry.id !== ack) continue;
      if (refusal || error)
        view.complaint = { text: `The comment was not saved. ${refusal ?? error}`, tone: "error" };
      else entry.revision = revision;
    }
  }

  return { element: h("div", { class: "fc-comment" }, field, shown), field, onAnswer, update };
}
