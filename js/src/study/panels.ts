/** These panels order the chapters, give the study as text, open another, and explain a study. */

import { button, copyFrom, download, enable, onEnter, plainButton, tool } from "../shared/controls";
import { h } from "../shared/dom";
import type { ChapterFrame, Intent } from "../shared/protocol";
import { panelRequests } from "../shared/view";
import type { StudyView } from "./view";

export function chapters(view: StudyView): Node[] {
  const { error, send } = panelRequests(view);
  const list = h("div");

  function draw(focused?: { chapter: number; label: string }): void {
    if (list.matches(":focus-within")) list.closest<HTMLElement>(".fc-panel")?.focus();
    list.replaceChildren(...view.model.get("_chapters").map(row));
    if (!focused) return;
    list
      .querySelector<HTMLElement>(
        `[data-chapter="${focused.chapter}"] [aria-label="${focused.label}"]`,
      )
      ?.focus();
  }

  function row(
    { id: chapter, title }: ChapterFrame,
    place: number,
    all: ChapterFrame[],
  ): HTMLElement {
    const field = h("input", {
      value: title,
      maxlength: "200",
      "aria-label": `Title of chapter ${place + 1}`,
    });
    field.addEventListener("change", () =>
      send({ do: "renameChapter", chapter, title: field.value }, () => {}),
    );
    const act = (
      icon: "up" | "down" | "delete",
      label: string,
      intent: Intent,
      isEnabled: boolean,
    ) => {
      const element = tool(icon, label, () => send(intent, () => draw({ chapter, label })));
      enable(element, isEnabled);
      return element;
    };
    return h(
      "div",
      { class: "fc-row fc-bare", "data-chapter": String(chapter) },
      field,
      act("up", "Move up", { do: "moveChapter", chapter, place: place - 1 }, place > 0),
      act(
        "down",
        "Move down",
        { do: "moveChapter", chapter, place: place + 1 },
        place + 1 < all.length,
      ),
      act("delete", "Delete chapter", { do: "deleteChapter", chapter }, all.length > 1),
    );
  }

  const title = h("input", {
    maxlength: "200",
    placeholder: "Title",
    "aria-label": "Title of the new chapter",
  });
  const placeholder =
    "A deal number, a board or a study. Leave this empty to start from the position shown.";
  const source = h("textarea", {
    rows: "3",
    spellcheck: "false",
    placeholder,
    "aria-label": "Start of the new chapter",
  });
  // One character past Python's limit is enough for it to refuse.
  const add = () =>
    send({ do: "addChapter", title: title.value, text: source.value.slice(0, 2_000_001) }, () =>
      view.panels.close(),
    );
  onEnter(title, add);
  draw();
  return [
    h(
      "div",
      { class: "fc-chapters" },
      list,
      h("p", { class: "fc-caption" }, "A new chapter"),
      source,
      h("div", { class: "fc-row" }, title, button("Add chapter", add)),
      error,
    ),
  ];
}

export function asText(view: StudyView): Node[] {
  const { error, send } = panelRequests(view);
  const text = h("textarea", { rows: "12", readonly: "", "aria-label": "Study as text" });
  const status = h("small", { role: "status" });
  send({ do: "copy" }, (data) => {
    text.value = data.study ?? "";
  });
  const name = `${view.model.get("_chapters")[0]?.title}.study`;
  const save = plainButton("Download", () => text.value && download(name, text.value));
  return [
    text,
    h(
      "div",
      { class: "fc-row" },
      button("Copy", () => void copyFrom(text, status)),
      save,
      status,
    ),
    error,
  ];
}

export function drafts(view: StudyView): Node[] {
  const { error, send } = panelRequests(view);
  const list = h("div");
  const load = () =>
    send({ do: "drafts" }, ({ drafts = [] }) => {
      const rows = drafts.map(({ key, title, when }) =>
        h(
          "div",
          { class: "fc-entry" },
          h("span", {}, h("b", {}, title), h("small", {}, `Edited ${when}`)),
          plainButton("Open", () => send({ do: "openDraft", key }, () => view.panels.close())),
          h(
            "div",
            { class: "fc-bare" },
            tool("delete", "Delete study", () => send({ do: "deleteDraft", key }, load)),
          ),
        ),
      );
      list.replaceChildren(...(rows.length ? rows : ["You have no other study without a file."]));
    });
  load();
  return [list, error];
}

export function history(view: StudyView): Node[] {
  const { error, send } = panelRequests(view);
  const [list, bound] = [h("div"), h("p", { class: "fc-caption" })];
  const name = `${view.model.get("_chapters")[0]?.title}.study`;
  send({ do: "versions" }, ({ versions = [], limit = "" }) => {
    const rows = versions.map(({ key, title, summary, when }) =>
      h(
        "div",
        { class: "fc-entry" },
        h(
          "span",
          {},
          h("b", {}, title),
          h("small", {}, summary),
          h("small", {}, `Replaced ${when}`),
        ),
        plainButton("Restore", () =>
          send({ do: "restoreVersion", key }, () => view.panels.close()),
        ),
        plainButton("Download", () =>
          send({ do: "readVersion", key }, ({ study = "" }) => download(name, study)),
        ),
      ),
    );
    list.replaceChildren(...(rows.length ? rows : ["Nothing has been replaced yet."]));
    bound.textContent = limit;
  });
  return [bound, list, error];
}

export function tips(view: StudyView): string[] {
  const marks =
    "! is a good move, !! an excellent one, ? a mistake, ?? a losing move, !? interesting and ?! doubtful.";
  if (!view.frame) return [marks];
  return [
    "Move a card from any position to start a variation.",
    "Drag with the right button to draw an arrow, and right-click a card to highlight it. The same again removes it. Draw does this for a finger or the keys.",
    marks,
  ];
}
