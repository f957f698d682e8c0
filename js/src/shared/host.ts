/** In a notebook, a widget must keep the focus, and keep its keys from the notebook's shortcuts. */

const SUPPRESS = "data-lm-suppress-shortcuts";

/** Running the cell and saving belong to the notebook. Every other shortcut could edit it. */
function isForNotebook(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return command || event.shiftKey;
  return command && event.key === "s";
}

/** `onKey` returns whether it used the key. */
export function claimInput(
  root: HTMLElement,
  onKey: (event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  // Notebook 7 listens in the capture phase, so stopping the event at the root is too late.
  // Its shortcuts match whatever has the focus, so that needs the mark as much as the root does.
  const guard = (event: KeyboardEvent) => {
    for (const node of event.composedPath()) {
      if (node instanceof Element && root.contains(node)) {
        node.toggleAttribute(SUPPRESS, !isForNotebook(event));
      }
    }
  };
  window.addEventListener("keydown", guard, { capture: true, signal });
  root.addEventListener("keydown", (event) => {
    if (isForNotebook(event) || event.key === "Tab") return;
    event.stopPropagation();
    if (onKey(event)) event.preventDefault();
  });
  root.addEventListener("pointerdown", (event) => {
    if ((event.target as Element).closest(".fc-panel, .fc-list, input, select, label")) return;
    event.preventDefault();
    root.focus({ preventScroll: true });
  });
  // A long press must not open the notebook's menu over the cards.
  root.addEventListener("contextmenu", (event) => {
    if (!(event.target as Element).closest(".fc-board")) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

interface Emitter {
  on(name: string, listener: () => void): void;
  off(name: string, listener: () => void): void;
}

/** Listen to a widget's model for as long as the view lives. */
export function listen(
  model: Emitter,
  listeners: Record<string, (message: never) => unknown>,
  signal: AbortSignal,
): void {
  for (const [name, listener] of Object.entries(listeners) as [string, () => void][]) {
    model.on(name, listener);
    signal.addEventListener("abort", () => model.off(name, listener));
  }
}

/**
 * Make a widget whose view lives until `signal` is aborted. JupyterLab keeps a closed widget's element
 * and its cleanup function, so neither may lead to what was drawn.
 */
export function widget<Props extends { el: HTMLElement }>(
  draw: (props: Props, signal: AbortSignal) => void,
): { render(props: Props): () => void } {
  return {
    render(props) {
      let life: AbortController | null = new AbortController();
      draw(props, life.signal);
      return () => {
        life?.abort();
        life = null;
        props.el.replaceChildren();
      };
    },
  };
}
