/** In a notebook, a widget must keep the focus, and keep its keys from the notebook's shortcuts. */

const SUPPRESS = "data-lm-suppress-shortcuts";

/** Running the cell and saving belong to the notebook. Every other shortcut could edit it. */
function isForNotebook(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return command || event.shiftKey;
  return command && event.key === "s";
}

/** Keep the notebook from acting on keys that are typed anywhere within an element. */
export function guardKeys(container: Element, signal: AbortSignal): void {
  // Notebook 7 listens in the capture phase, so stopping the event at the container is too late.
  // Its shortcuts match whatever has the focus, so that needs the mark as much as the container.
  const mark = (event: KeyboardEvent) => {
    for (const node of event.composedPath()) {
      if (node instanceof Element && container.contains(node)) {
        node.toggleAttribute(SUPPRESS, !isForNotebook(event));
      }
    }
  };
  const stop = (event: Event) => {
    const key = event as KeyboardEvent;
    if (!isForNotebook(key) && key.key !== "Tab") event.stopPropagation();
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
  container.addEventListener("keydown", stop, { signal });
}

/** Give `root` the focus when it is clicked or tabbed to. `onKey` returns whether it used a key. */
export function claimInput(
  root: HTMLElement,
  onKey: (event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  const focus = () => root.focus({ preventScroll: true });
  root.addEventListener("keydown", (event) => {
    if (!isForNotebook(event) && event.key !== "Tab" && onKey(event)) event.preventDefault();
  });
  // Shift+Tab from the next cell would land on the last button, and not on the cards.
  let isTabbingIn = false;
  const noteKey = (event: KeyboardEvent) => {
    const isTab = event.type === "keydown" && event.key === "Tab";
    isTabbingIn = isTab && !event.composedPath().includes(root);
  };
  window.addEventListener("keydown", noteKey, { capture: true, signal });
  window.addEventListener("keyup", noteKey, { capture: true, signal });
  root.addEventListener("focusin", () => {
    if (!isTabbingIn) return;
    isTabbingIn = false;
    focus();
  });
  root.addEventListener("pointerdown", (event) => {
    const target = event.target as Element;
    if (target.closest(".fc-panel, .fc-list, input, select, textarea, label")) return;
    // This holds back the mouse events, which d3-zoom needs, and itself keeps from the notebook.
    if (!target.matches(".fc-tree") || event.pointerType === "touch") event.preventDefault();
    focus();
  });
  // A long press must not open the notebook's menu over the cards.
  root.addEventListener("contextmenu", (event) => {
    if (!(event.target as Element).closest(".fc-board")) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * Let the second half of a double click reach only a control that is made to repeat. Any other
 * would act twice, or would be one that the first click has just put under the pointer.
 */
function ignoreDoubleClicks(container: Element, signal: AbortSignal): void {
  let first: Element | null = null;
  let isAfterKey = false; // Two clicks with a key between them are each meant.
  const onClick = (event: Event) => {
    const control = (event.target as Element).closest("button, .fc-veil, input, label");
    if ((event as MouseEvent).detail <= 1 || isAfterKey) first = control;
    else if (control && (control !== first || !control.matches(".fc-repeats, input, label"))) {
      event.stopPropagation();
      event.preventDefault();
    }
    isAfterKey = false;
  };
  const onKey = () => {
    isAfterKey = true;
  };
  container.addEventListener("click", onClick, { capture: true, signal });
  container.addEventListener("keydown", onKey, { capture: true, signal });
}

/** Make the controller of a part that may end before its view does, but never after. */
export function lifeWithin(signal: AbortSignal): AbortController {
  const life = new AbortController();
  if (signal.aborted) life.abort();
  signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
  return life;
}

export interface Emitter {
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
      guardKeys(props.el, life.signal);
      ignoreDoubleClicks(props.el, life.signal);
      draw(props, life.signal);
      return () => {
        life?.abort();
        life = null;
        props.el.replaceChildren();
      };
    },
  };
}
