/** The heading of the DifficultyExplorer brings the styles, and names the sliders' handles. */

import { h } from "../shared/dom";
import { widget } from "../shared/host";

/** ipywidgets leaves the handles without names, so a screen reader could not tell them apart. */
function nameHandles(explorer: Element): void {
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector("label")?.textContent;
    slider.querySelectorAll("[role=slider]").forEach((handle, end) => {
      handle.ariaLabel = `${label}, at ${end ? "most" : "least"}`;
    });
  }
}

function render({ el }: { el: HTMLElement }, signal: AbortSignal): void {
  const heading = h("div", { class: "fc-title" }, h("b", {}, "Find a deal"));
  let grown: MutationObserver | undefined;
  // The heading has no size until it is in the page, and the sliders may come before it or after.
  const placed = new ResizeObserver(() => {
    const explorer = heading.closest(".fc-explorer");
    if (!explorer || grown) return;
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
