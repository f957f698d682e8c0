/** The header has the page's title, its tabs, the progress of loading, and any notices. */

import { tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import type { PageData } from "../shared/protocol";
import type { Stage } from "./launcher";

/** Each stage has its words, and the part of the bar that is full when it starts. */
const STAGES: Record<Stage, [string, number]> = {
  fetching: ["Loading the game…", 0],
  starting: ["Starting the game…", 0.6],
  solver: ["You can play. Loading the solver…", 0.85],
  ready: ["", 1],
};

/** Notices on these topics come in the middle of a game, so they float, and move no cards. */
const FLOATING = ["keeping", "update"];

export class Header {
  readonly element: HTMLElement;
  readonly notices = h("div", { class: "fc-notices fc-widget" });
  private readonly tabs = h("nav", { "aria-label": "Sections" });
  private readonly bar = h("div", {
    class: "fc-loading",
    role: "progressbar",
    "aria-label": "Loading",
  });
  private readonly words = h("span");
  private readonly share: HTMLElement;

  constructor({ title, sections }: PageData, onShare: () => void, onKeep: () => void) {
    this.share = tool("share", "Share", onShare);
    this.bar.append(h("i"), this.words);
    this.element = h(
      "header",
      { class: "fc-widget" },
      h("h1", { title }, title),
      this.tabs,
      this.share,
      tool("keep", "Backup", onKeep),
    );
    if (sections.length > 1) for (const { name, label } of sections) this.setTab(name, label, name);
    document.body.append(this.element, this.bar, this.notices);
    this.showStage("fetching", 0);
  }

  /** Add a tab, or change where it leads. */
  setTab(name: string, label: string, fragment: string): void {
    const known = this.tabs.querySelector(`[data-section="${name}"]`);
    const tab = known ?? this.tabs.appendChild(h("a", { "data-section": name }, label));
    tab.setAttribute("href", `#${fragment}`);
    this.element.classList.toggle("fc-crowded", this.tabs.children.length > 2);
  }

  select(section: string, canShare: boolean): void {
    for (const tab of this.tabs.querySelectorAll("a")) {
      tab.setAttribute("aria-current", tab.dataset.section === section ? "page" : "false");
    }
    this.share.hidden = !canShare;
    this.element.classList.toggle("fc-title-only", !canShare && !this.tabs.children.length);
    // On a small screen the tabs scroll.
    this.tabs.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });
  }

  showStage(stage: Stage | "failed", fetched: number): void {
    document.body.dataset.stage = stage;
    if (stage === "failed") return;
    const [words, start] = STAGES[stage];
    const share = stage === "fetching" ? fetched * STAGES.starting[1] : start;
    setText(this.words, words);
    this.bar.style.setProperty("--share", String(share));
    this.bar.setAttribute("aria-valuenow", String(Math.round(100 * share)));
  }

  /** Show a notice in the place of any other on that topic. Without content, remove it. */
  notify(topic: string, ...content: (Node | string)[]): void {
    this.notices.querySelector(`[data-topic="${topic}"]`)?.remove();
    if (content.length) this.notices.append(this.notice(topic, content));
    const floats = this.notices.querySelector(".fc-floating") !== null;
    document.body.classList.toggle("fc-with-floating", floats);
  }

  private notice(topic: string, content: (Node | string)[]): HTMLElement {
    const close = tool("close", "Close", () => this.notify(topic));
    const kind = FLOATING.includes(topic) ? "fc-floating" : "";
    const attributes = { class: kind, "data-topic": topic, role: "alert" };
    const buttons = content.filter((part) => part instanceof HTMLButtonElement);
    const text = content.filter((part) => !(part instanceof HTMLButtonElement));
    return h("div", attributes, h("p", {}, ...text), ...buttons, close);
  }
}
