/** Each widget in a notebook carries only this module, which fetches its view and shows it. */

import { keepHearing } from "./hearing";
import { type HostModel, isForLoader, type LoaderMessage } from "./messages";
import { addStyles, fetchShared, importView } from "./shared-files";

/** A page without a view gives any other window this long to say that it has one. */
const OTHER_WINDOWS_MS = 500;

/** Return the model as a view knows it: with the cards' art, and without the loader's messages. */
function forView(model: HostModel, sprite: string) {
  type Listener = (message: unknown) => void;
  const filters = new Map<Listener, Listener>();
  const filtered = (name: string, listener: Listener) => {
    if (name !== "msg:custom") return listener;
    const filter = filters.get(listener) ?? ((sent) => isForLoader(sent) || listener(sent));
    filters.set(listener, filter);
    return filter;
  };
  return {
    get: (name: string) => (name === "_sprite" ? sprite : model.get(name)),
    set: (name: string, value: unknown) => model.set(name, value),
    save_changes: () => model.save_changes(),
    send: (message: object) => model.send(message),
    on: (name: string, listener: Listener) => model.on(name, filtered(name, listener)),
    off: (name: string, listener: Listener) => model.off(name, filtered(name, listener)),
    get widget_manager() {
      return model.widget_manager;
    },
  };
}

export default () => {
  let views = 0;
  return {
    initialize({ model }: { model: HostModel }): void {
      void keepHearing(model);
      model.on("msg:custom", (message: LoaderMessage) => {
        if (message.loader !== "isShown") return;
        const answer = () => model.send({ loader: "isShown", isShown: views > 0 });
        if (views) answer();
        else setTimeout(answer, OTHER_WINDOWS_MS);
      });
    },
    render(props: { model: HostModel; el: HTMLElement }): () => void {
      const { model, el } = props;
      let [isRemoved, removeView]: [boolean, (() => void)?] = [false];
      views++;
      const onWaiting = () => isRemoved || el.replaceChildren("Waiting for the kernel…");
      const fetched = (name: string) => fetchShared(model, name, onWaiting);
      const drawn = Promise.all([
        fetched("script").then(importView),
        fetched("styles"),
        fetched("sprite"),
      ]).then(([view, styles, sprite]) => {
        if (isRemoved) return;
        addStyles(el, styles);
        el.replaceChildren();
        removeView = view.render({ ...props, model: forView(model, sprite) });
      });
      drawn.catch((error) => {
        el.replaceChildren("This widget could not be drawn. Run its cell again.");
        throw error;
      });
      return () => {
        if (isRemoved) return;
        views--;
        isRemoved = true;
        removeView?.();
      };
    },
  };
};
