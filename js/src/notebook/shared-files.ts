/** A kernel sends each script, the styles and the art once, as models that its widgets refer to. */

import type { HostModel, LoaderMessage } from "./messages";

/** A host that has not found a model by now may never have had it. */
const MODEL_MS = 1000;
const STYLES_ID = "freecell-widget-styles";

interface View {
  render(props: object): () => void;
}

interface Cache {
  texts: Map<string, string>;
  views: Map<string, Promise<View>>;
}

// Each widget has its own copy of this module.
const page = globalThis as { freecellWidgetFiles?: Cache };
page.freecellWidgetFiles ??= { texts: new Map(), views: new Map() };
const { texts, views } = page.freecellWidgetFiles;

/**
 * Return a shared file's text. Some hosts forget models in a reload, or drop them with the cell
 * that made them, and then the kernel is asked.
 */
export async function fetchShared(
  model: HostModel,
  name: string,
  onWaiting: () => void,
): Promise<string> {
  const id = String((model.get("_files") as Record<string, string>)[name]).replace(
    "IPY_MODEL_",
    "",
  );
  const fromModel = async () => {
    const file = (await model.widget_manager.get_model(id)) as Pick<HostModel, "get">;
    return file.get("text") as string;
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const fromKernel = () =>
    new Promise<string>((resolve) => {
      timer = setTimeout(() => {
        onWaiting();
        model.on("msg:custom", (message: LoaderMessage) => {
          if (message.loader === "file" && message.name === name) resolve(message.text);
        });
        model.send({ loader: "file", name });
      }, MODEL_MS);
    });
  const text = texts.get(id) ?? (await Promise.any([fromModel(), fromKernel()]));
  clearTimeout(timer);
  texts.set(id, text);
  return text;
}

export function importView(script: string): Promise<View> {
  const load = async () => {
    const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const module = await import(url);
    URL.revokeObjectURL(url);
    return module.default as View;
  };
  const view = views.get(script) ?? load();
  views.set(script, view);
  return view;
}

/** Put the styles where they reach `el`, which marimo has in a shadow root. */
export function addStyles(el: HTMLElement, styles: string): void {
  const root = el.getRootNode();
  const holder = root instanceof ShadowRoot ? root : document.head;
  const style =
    holder.querySelector(`#${STYLES_ID}`) ??
    holder.appendChild(Object.assign(document.createElement("style"), { id: STYLES_ID }));
  if (style.textContent !== styles) style.textContent = styles;
}
