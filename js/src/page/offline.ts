/** A saved page draws one view from a fixed state, with no Python behind it. */

import { h } from "../shared/dom";
import { followColourScheme } from "./colour-scheme";
import { PageModel } from "./model";

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";

/** The page's last script calls this, and tells the reader if it is missing or fails. */
async function startPage(): Promise<void> {
  followColourScheme();
  const { default: view } = await import(`data:text/javascript;base64,${textOf("fc-view")}`);
  const model = new PageModel(JSON.parse(textOf("fc-state")), () => {});
  view.render({ model, el: document.body.appendChild(h("main")) });
  document.querySelector<HTMLElement>(".fc-widget")?.focus({ preventScroll: true });
}

Object.assign(self, { startPage });
