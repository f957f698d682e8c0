/** The loader has messages of its own, beside those of the view. `widgets/loader.py` answers. */

export type LoaderMessage = { loader: "isShown" } | { loader: "file"; name: string; text: string };

export const isForLoader = (message: unknown): message is LoaderMessage =>
  typeof message === "object" && message !== null && "loader" in message;

/** This is the part of anywidget's model that the loader uses. */
export interface HostModel {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object): void;
  on(name: string, listener: (message: never) => void): void;
  off(name: string, listener: (message: never) => void): void;
  widget_manager: { get_model(id: string): Promise<unknown> };
}
