/** The footer says where edits go, and leads to the study's other versions. */

import { plainButton } from "../shared/controls";
import { h, setText } from "../shared/dom";
import type { Intent } from "../shared/protocol";
import type { Part } from "../shared/view";
import { drafts, history } from "./panels";
import type { StudyView } from "./view";

export function footer(view: StudyView): Part {
  const [saved, notice] = [h("span"), h("p", { role: "status" })];
  const offer = (label: string, intent: Intent) => plainButton(label, () => view.accept(intent));
  const bringBack = offer("Bring them back", { do: "bringBack" });
  const afresh = offer("Start afresh", { do: "afresh" });
  const versions = plainButton("History", view.opener("History", history));
  const open = plainButton("Open…", view.opener("Your other studies", drafts));
  const element = h(
    "div",
    { class: "fc-study-foot" },
    notice,
    saved,
    h("div", {}, bringBack, afresh, versions, open),
  );
  const update = () => {
    const { frame, canEdit } = view;
    element.hidden = !frame;
    element.classList.toggle("fc-unsaved", Boolean(frame?.isUnsaved));
    setText(notice, frame?.notice ?? "");
    setText(saved, `${frame?.saved}.`);
    bringBack.hidden = !(canEdit && frame?.canBringBack);
    afresh.hidden = !(canEdit && frame?.canReset);
    [versions.hidden, open.hidden] = [!canEdit, !frame?.canOpen];
  };
  return { element, update };
}
