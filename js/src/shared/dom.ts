/** These helpers build elements. Text always goes in as text. */

type Attributes = Record<string, string>;
type Child = Node | string;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Leave equal text alone, so that a screen reader does not read it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Make a widget's outer element, which takes the focus and the keys. */
export function widgetRoot(classes: string, label: string, ...children: Child[]): HTMLElement {
  const attributes = { tabindex: "0", role: "application", "aria-label": label };
  return h("div", { class: `${classes} fc-widget`, ...attributes }, ...children);
}

/** Call this before a part is removed. Losing the focus would hand the keys to the notebook. */
export function keepFocus(part: Element): void {
  if (part.matches(":focus-within"))
    part.closest<HTMLElement>(".fc-widget")?.focus({ preventScroll: true });
}

export const uniqueId = (): string => `fc${Math.random().toString(36).slice(2)}`;

export const reducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Return whether this is a published page, whose player knows of no kernel and no cell. */
export const inPage = (): boolean => "fcPage" in document.documentElement.dataset;
