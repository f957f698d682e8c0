/** One widget can show another. How depends on the version of anywidget. */

import type { Host as WidgetFinder } from "@anywidget/types";
import { plainButton } from "./controls";
import { h } from "./dom";
import { type Emitter, lifeWithin, listen } from "./host";

interface WidgetManager {
  get_model(id: string): Promise<unknown>;
  create_view(model: unknown): Promise<{ el: HTMLElement; remove(): void }>;
}

type RenderChild = (reference: string, el: HTMLElement, signal: AbortSignal) => Promise<void>;

/** Return a way to show the widget that a trait refers to, or undefined in a page with no kernel. */
function childRenderer({ model, host: finder }: ParentProps): RenderChild | undefined {
  if (finder) {
    return async (reference, el, signal) =>
      (await finder.getWidget(reference)).render({ el, signal });
  }
  const manager = (model as { widget_manager?: WidgetManager }).widget_manager;
  if (!manager) return undefined;
  return async (reference, el, signal) => {
    const id = reference.replace("IPY_MODEL_", "");
    const view = await manager.create_view(await manager.get_model(id));
    el.append(view.el);
    signal.addEventListener("abort", () => view.remove());
  };
}

export interface ParentProps {
  model: Emitter & { get(name: "_child"): string | null | undefined };
  el: HTMLElement;
  /** The name is anywidget's. */
  host?: WidgetFinder | undefined;
}

/** Show the widget that Python opens in the place of `root`. Return whether that can be done. */
export function showChildren(
  props: ParentProps,
  root: HTMLElement,
  way: { label: string; onBack(): void },
  signal: AbortSignal,
): boolean {
  const [{ model, el }, renderChild] = [props, childRenderer(props)];
  if (!renderChild) return false;
  const holder = h("div");
  // The view goes back by itself, so that it need not wait for a kernel that may be gone.
  const back = plainButton(way.label, () => {
    void show(null);
    way.onBack();
  });
  const slot = h(
    "div",
    { class: "fc-child", hidden: "" },
    h("div", { class: "fc-widget" }, back),
    holder,
  );
  let life = new AbortController();

  async function show(reference: string | null | undefined): Promise<void> {
    if (!reference && slot.hidden && !holder.hasChildNodes()) return;
    const isFocused = el.matches(":focus-within");
    life.abort();
    life = lifeWithin(signal);
    const lifetime = life.signal;
    if (reference) {
      const child = h("div");
      holder.replaceChildren(child);
      await renderChild?.(reference, child, lifetime);
      if (lifetime.aborted) return;
    } else holder.replaceChildren();
    [root.hidden, slot.hidden] = [Boolean(reference), !reference];
    if (isFocused)
      (holder.querySelector<HTMLElement>(".fc-widget") ?? root).focus({ preventScroll: true });
  }

  el.append(slot);
  const follow = () => void show(model.get("_child"));
  listen(model, { "change:_child": follow }, signal);
  follow();
  return true;
}
