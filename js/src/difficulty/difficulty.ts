/** The heading of the DifficultyExplorer brings the styles, and names the sliders' handles. */

import { h } from "../shared/dom";
import { guardKeys, widget } from "../shared/host";

/** ipywidgets leaves the handles without names, so a screen reader could not tell them apart. */
function nameHandles(explorer: Element): void {
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector("label")?.textContent;
    slider.querySelectorAll("[role=slider]").forEach((handle, end) => {
      handle.setAttribute("aria-label", `${label}, at ${end ? "most" : "least"}`);
    });
  }
}

/** Whoever picks a deal by pointer wants to play it. With the keys they may go on looking. */
function focusTableAfterPick(explorer: Element, signal: AbortSignal): void {
  let byPointer = false;
  const on = (type: string, listener: (event: Event) => void) =>
    explorer.addEventListener(type, listener, { capture: true, signal });
  for (const type of ["pointerdown", "keydown"]) {
    on(type, () => {
      byPointer = type === "pointerdown";
    });
  }
  on("change", ({ target }) => {
    if (!byPointer || !(target as Element).matches(".fc-filters select")) return;
    explorer.querySelector<HTMLElement>(".freecell-table")?.focus();
  });
}

function render({ el }: { el: HTMLElement }, signal: AbortSignal): void {
  const heading = h("div", { class: "fc-title" }, h("b", {}, "Find a deal"));
  let grown: MutationObserver | undefined;
  // The heading has no size until it is in the page, and the sliders may come before it or after.
  const placed = new ResizeObserver(() => {
    const explorer = heading.closest(".fc-explorer");
    if (!explorer || grown) return;
    guardKeys(explorer, signal);
    focusTableAfterPick(explorer, signal);
    grown = new MutationObserver(() => nameHandles(explorer));
    grown.observe(explorer, { childList: true, subtree: true });
    nameHandles(explorer);
  });
  placed.observe(heading);
  el.append(heading);
  signal.addEventListener("abort", () => {
    placed.disconnect();
    grown?.disconnect();
  });
}

export default widget(render);
