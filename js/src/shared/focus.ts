/** Whoever uses the keys must see what has the focus. */

const CONTROLS = "button, input, select, textarea, summary, a[href], [tabindex]";

/** Scroll a widget into sight when Tab enters it. If it is too tall, its cards come first. */
export function revealOnTab(root: HTMLElement, signal: AbortSignal): void {
  const reveal = () => {
    if (!root.matches(":focus-within")) return;
    const board = [...root.querySelectorAll(".fc-felt")].find(isShown);
    for (const part of [root, board]) part?.scrollIntoView({ block: "nearest" });
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Tab" && !event.composedPath().includes(root)) requestAnimationFrame(reveal);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

/** Take a press of Tab to the next control of `container`, and from its last to its first. */
export function keepTabWithin(container: Element, event: KeyboardEvent): void {
  const stops = [...container.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) =>
      control.tabIndex >= 0 && !control.matches(":disabled, .fc-panel") && isShown(control),
  );
  const side = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (event.shiftKey) stops.reverse();
  const from = event.target as Element;
  const next = stops.find((stop) => from.compareDocumentPosition(stop) & side) ?? stops[0];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

const isShown = (element: Element) => element.getClientRects().length > 0;
