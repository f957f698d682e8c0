/**
 * anywidget 0.11 gives a model two seconds to start, and after that drops all its messages for
 * good, though it still draws its views. A busy machine can take longer.
 */

import type { HostModel } from "./messages";

interface JupyterModel {
  _handle_comm_msg?(message: object): Promise<void>;
  comm?: { on_msg(listener: (message: object) => unknown): void; send(data: object): void };
}

const NO_NEWS = { content: { data: { method: "none" } } };

/** If the model has gone deaf, hand its messages straight to ipywidgets, and catch up. */
export async function keepHearing(model: HostModel): Promise<void> {
  let own: JupyterModel;
  try {
    own = (await model.widget_manager.get_model(model.get("_id") as string)) as JupyterModel;
  } catch {
    return; // A host without ipywidgets' manager has no such limit.
  }
  try {
    await own._handle_comm_msg?.(NO_NEWS);
  } catch {
    const base: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(own));
    own.comm?.on_msg((message) => base._handle_comm_msg?.call(own, message));
    own.comm?.send({ method: "request_state" });
  }
}
