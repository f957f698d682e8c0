/** This module makes buttons and their icons. */

import { h, svg } from "./dom";

const ICONS = {
  deal: "M5 6.5A2.5 2.5 0 0 1 7.5 4h9A2.5 2.5 0 0 1 19 6.5v11a2.5 2.5 0 0 1-2.5 2.5h-9A2.5 2.5 0 0 1 5 17.5zM12 8.5v7M8.5 12h7",
  calendar: "M5 6.5h14v13H5zM5 10.5h14M8.5 4v4M15.5 4v4",
  restart: "M5 12a7.3 7.3 0 1 0 2.3-5.3L5 9M4.7 4.5V9.2H9.4",
  undo: "M9 5.5 4.5 10 9 14.5M5 10h9.5a4.7 4.7 0 0 1 0 9.4H11",
  redo: "M15 5.5 19.5 10 15 14.5M19 10H9.5a4.7 4.7 0 0 0 0 9.4H13",
  collect: "M5 4.5h14M12 20V9M7 13.5l5-5 5 5",
  hint: "M9.5 20.5h5M9.3 17c0-3-3.3-3.6-3.3-7.5a6 6 0 0 1 12 0c0 3.9-3.3 4.5-3.3 7.5z",
  settings:
    "M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8M12 7.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M7 16.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  help: "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M9.5 9.7c.3-3 5.2-2.8 5 .1-.1 1.8-2.5 1.8-2.5 3.6M12 16.4v.1",
  records:
    "M8 4.5h8V10a4 4 0 0 1-8 0zM8 6.5H4.5c0 3 1.5 4.5 3.7 4.7M16 6.5h3.5c0 3-1.5 4.5-3.7 4.7M12 14v5.5M8.5 19.5h7",
  copy: "M9 9h10v11H9zM15 5.5V4H5v11h1.5",
  solution: "M8 5.5v13l10.5-6.5z",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  first: "M6.5 6v12M17 6l-6 6 6 6",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  last: "M17.5 6v12M7 6l6 6-6 6",
  larger: "M12 6v12M6 12h12",
  smaller: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  review: "M4.5 10.5a6 6 0 1 0 12 0 6 6 0 0 0-12 0M15 15l5 5",
  more: "M4.5 7h15M4.5 12h15M4.5 17h15",
  study: "M12 6.5C10 5 7 4.7 4 5.2v13c3-.5 6-.2 8 1.3 2-1.5 5-1.8 8-1.3v-13c-3-.5-6-.2-8 1.3v13",
  chapters: "M9 7h10.5M9 12h10.5M9 17h10.5M4.8 7v.1M4.8 12v.1M4.8 17v.1",
  practise:
    "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0M8.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M12 12v.1",
  analysis: "M5 19.5v-6M12 19.5v-15M19 19.5v-10",
  draw: "M5.5 18.5 18 6M9.5 5.5h9v9",
  up: "M6 14.5l6-6 6 6",
  down: "M6 9.5l6 6 6-6",
  delete: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
  share: "M12 15V4M8 7.5 12 4l4 3.5M7.5 11H5v9h14v-9h-2.5",
  picture: "M4 5h16v14H4zM4 16l4.5-4.5 4 4 2.5-2.5 5 5M15.5 9v.1",
  keep: "M12 4v11M8 11.5l4 3.5 4-3.5M5 15v5h14v-5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
};

export type Icon = keyof typeof ICONS;

/** Quick clicks on these buttons each count. */
const REPEATING: Icon[] = ["undo", "redo", "back", "forward", "larger", "smaller"];

/** In Safari, only this key code marks the Enter that ends a word in an input method. */
const COMPOSING = 229;

const isDisabled = (element: Element) => element.getAttribute("aria-disabled") === "true";

/** Make a button that has no style of its own. */
export function control(
  attributes: Record<string, string>,
  onClick: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => isDisabled(element) || onClick());
  return element;
}

/** Make a button with an icon, whose label is hidden where there is no room for it. */
export function tool(icon: Icon, label: string, onClick: () => void, key = ""): HTMLButtonElement {
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  picture.append(svg("path", { d: ICONS[icon] }));
  const title = key ? `${label} (${key})` : label;
  const attributes = { class: `fc-tool fc-${icon}`, title, "aria-label": label };
  const element = control(attributes, onClick, picture, h("span", {}, label));
  element.classList.toggle("fc-repeats", REPEATING.includes(icon));
  return element;
}

export const button = (label: string, onClick: () => void) =>
  control({ class: "fc-button" }, onClick, label);

export const plainButton = (label: string, onClick: () => void) =>
  control({ class: "fc-button fc-plain" }, onClick, label);

/** Put a field's text on the clipboard, and say in `status` how that went. */
export async function copyFrom(
  field: HTMLTextAreaElement | HTMLInputElement,
  status: HTMLElement,
): Promise<void> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "Copied.";
  } catch {
    status.textContent = "Press Ctrl+C to copy.";
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onEnter(field: HTMLElement, action: () => void): void {
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    action();
  });
}

/** Turn the play button in a row into a pause button, or back. */
export function showPlaying(row: HTMLElement, playing: boolean): void {
  const element = row.querySelector(".fc-play") as HTMLElement;
  element.querySelector("path")?.setAttribute("d", ICONS[playing ? "pause" : "play"]);
  element.title = playing ? "Pause" : "Play";
  element.setAttribute("aria-label", element.title);
}

/** A focused button that got the `disabled` property would drop the keys to the notebook. */
export function enable(element: HTMLElement, enabled: boolean): void {
  element.setAttribute("aria-disabled", String(!enabled));
}
