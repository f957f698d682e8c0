/** One widget can show another. How depends on the version of anywidget. */

import type { Host } from "@anywidget/types";

interface WidgetManager {
  get_model(id: string): Promise<unknown>;
  create_view(model: unknown): Promise<{ el: HTMLElement; remove(): void }>;
}

export type RenderChild = (
  reference: string,
  el: HTMLElement,
  signal: AbortSignal,
) => Promise<void>;

/** Return a way to show the widget that a trait refers to, or undefined in a page with no kernel. */
export function childRenderer(model: object, host: Host | undefined): RenderChild | undefined {
  if (host) {
    return async (reference, el, signal) =>
      (await host.getWidget(reference)).render({ el, signal });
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
