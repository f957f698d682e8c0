/** This module draws each model with the view that its widget has in a notebook. */

import editor from "../editor/editor";
import stepper from "../replay/stepper";
import { h } from "../shared/dom";
import type { PageRequest, PageUpdate } from "../shared/protocol";
import study from "../study/study";
import table from "../table/table";
import { PageModel, type State } from "./model";

const VIEWS = { editor, exercise: table, stepper, study, table };
const HANDLING = ["four_colour", "left_handed", "double_tap"];

export class Views {
  private readonly models = new Map<string, PageModel>();
  private readonly lives = new Map<string, AbortController>();
  private readonly holders = new Map<string, HTMLElement>();
  private readonly handling: State = {};

  constructor(
    private readonly main: HTMLElement,
    private readonly sprite: string,
    private readonly send: (request: PageRequest) => void,
  ) {
    // The style sheet gives the cards the part of the window that notices leave.
    const measure = () => main.style.setProperty("--above", `${main.offsetTop}px`);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    for (const part of document.querySelectorAll("body > .fc-widget")) observer.observe(part);
  }

  has(section: string): boolean {
    return this.holders.has(section);
  }

  stateOf(section: string): State {
    return this.models.get(section)?.state ?? {};
  }

  /** Show one section, and give it the keys. The others keep their views, out of sight. */
  show(section: string): void {
    for (const [name, holder] of this.holders) holder.hidden = name !== section;
    const widgets = this.holders.get(section)?.querySelectorAll<HTMLElement>("[role=application]");
    [...(widgets ?? [])].find((root) => root.offsetParent)?.focus({ preventScroll: true });
  }

  /** Draw a section before Python has opened it. If its cards are not known, they lie face down. */
  preview(section: string, state: State, isKnown: boolean): void {
    try {
      this.mount(section, state, true).inert = !isKnown;
    } catch {
      // Another release may have left the state. The section is drawn anew when Python opens it.
      this.lives.get(section)?.abort();
      this.holders.get(section)?.replaceChildren();
      this.models.delete(section);
    }
  }

  update({ states, opened, answers }: PageUpdate): void {
    for (const state of Object.values(states)) this.noteHandling(state);
    for (const [name, state] of Object.entries(states)) {
      if (!opened.includes(name) && !this.models.has(name)) this.addModel(name, state, false);
    }
    for (const [name, state] of Object.entries(states)) {
      const model = this.models.get(name);
      if (!opened.includes(name)) model?.update(state);
      else if (model?.isPreviewOf(state) && !this.holders.get(name)?.inert) model.connect(state);
      else this.mount(name, state, false);
    }
    for (const { model, answer } of answers) this.models.get(model)?.emit("msg:custom", answer);
  }

  stop(error: string): void {
    for (const model of this.models.values()) model.stop(error);
  }

  private addModel(name: string, state: State, isPreview: boolean): void {
    const post = (request: Omit<PageRequest, "model">) => this.send({ ...request, model: name });
    const all = { ...this.handling, ...state, _sprite: this.sprite };
    this.models.set(name, new PageModel(all, post, isPreview));
  }

  /** Note how the player likes the cards, for the views that have no settings of their own. */
  private noteHandling(state: State): void {
    for (const name of HANDLING) if (name in state) this.handling[name] = state[name];
    this.main.classList.toggle("fc-left-handed", Boolean(this.handling.left_handed));
  }

  private mount(section: string, state: State, isPreview: boolean): HTMLElement {
    this.lives.get(section)?.abort();
    const [life, old] = [new AbortController(), this.holders.get(section)];
    const holder = h("section", { "data-section": section });
    holder.hidden = old?.hidden ?? true;
    old?.remove();
    this.main.append(holder);
    this.lives.set(section, life);
    this.holders.set(section, holder);
    this.addModel(section, state, isPreview);
    this.render(section, holder, life.signal);
    if (!holder.hidden) this.show(section);
    return holder;
  }

  private render(name: string, el: HTMLElement, signal: AbortSignal): void {
    const getWidget = async (child: string) => ({
      render: (props: { el: HTMLElement; signal: AbortSignal }) => {
        this.render(child, props.el, props.signal);
        props.signal.addEventListener("abort", () => this.models.delete(child));
      },
    });
    const model = this.models.get(name);
    const view = VIEWS[model?.get("_view") as keyof typeof VIEWS];
    signal.addEventListener("abort", view.render({ model, el, host: { getWidget } } as never));
  }
}
