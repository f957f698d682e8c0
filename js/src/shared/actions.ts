/** A view's buttons, keys and Help are made from the table in controllers/actions.py. */

import { button, enable, type Icon, plainButton, tool } from "./controls";
import { h } from "./dom";
import { ACTIONS, type Intent } from "./protocol";

export type ActionName = keyof typeof ACTIONS;

interface Action {
  label: string;
  icon?: Icon;
  key?: string;
  intent?: Intent;
}

export interface Layout<Name extends ActionName = ActionName> {
  names: readonly Name[];
  groups: Record<string, readonly Name[]>;
  help: readonly (readonly [words: readonly string[], text: string])[];
}

/** This is what a view adds to an action's entry. */
interface Behaviour {
  /** This is done instead of sending the intent. */
  run?: (() => void) | undefined;
  /** The key does this instead, if it differs from the button. */
  runByKey?(): void;
  label?: string;
  /** A button without an icon stands out. */
  isPrimary?: boolean;
  /** A key works even if its button is disabled or hidden, so that a refusal can say why. */
  hasKey?(): boolean;
  isEnabled?(): boolean;
  isOffered?(): boolean | undefined;
  isPressed?(): boolean;
}

type Sending = {
  [Name in ActionName]: (typeof ACTIONS)[Name] extends { intent: Intent } ? Name : never;
}[ActionName];

/** An action without an intent must be told what to run. */
export type Behaviours<L extends Layout> = Partial<Record<L["names"][number], Behaviour>> &
  Record<Exclude<L["names"][number], Sending>, { run: Behaviour["run"] }>;

type GroupOf<L extends Layout> = L extends unknown ? keyof L["groups"] & string : never;

export const actionOf = (name: ActionName): Action => ACTIONS[name];

const KEY_LABELS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Backspace: "Delete",
  " ": "Space",
};

/** Return the keys of the table that a press can mean, the more exact first. */
function keysMeant({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string[] {
  const isLetter = /^[a-z]$/i.test(key);
  const label = isLetter ? key.toUpperCase() : (KEY_LABELS[key] ?? key);
  // Shortcuts are the browser's, apart from Undo. Some layouts need Alt for a sign such as [.
  if (((ctrlKey || metaKey) && label !== "Z") || (altKey && isLetter)) return [];
  return shiftKey ? [`Shift+${label}`, label] : [label];
}

export class Actions<L extends Layout = Layout> {
  private readonly behaviours: Partial<Record<ActionName, Behaviour>>;
  private readonly buttons: [HTMLElement, Behaviour][] = [];

  constructor(
    private readonly layout: L,
    behaviours: Behaviours<L>,
    private readonly request?: (intent: Intent) => void,
  ) {
    this.behaviours = behaviours;
  }

  /** Make the buttons of a group, which a layout may lack. */
  group(group: GroupOf<L>): HTMLElement[] {
    return (this.layout.groups[group] ?? []).map((name) => {
      const { label, icon, key, isPrimary } = { ...actionOf(name), ...this.behaviours[name] };
      const run = () => this.run(name);
      const element = icon
        ? tool(icon, label, run, key)
        : (isPrimary ? button : plainButton)(label, run);
      this.buttons.push([element, this.behaviours[name] ?? {}]);
      return element;
    });
  }

  /** Make some groups, each in an element of its own. */
  groups(...groups: GroupOf<L>[]): HTMLElement[] {
    return groups.map((group) => h("div", {}, ...this.group(group)));
  }

  update(): void {
    for (const [element, { isEnabled, isOffered, isPressed }] of this.buttons) {
      enable(element, isEnabled?.() ?? true);
      element.hidden = isOffered?.() === false;
      if (isPressed) element.setAttribute("aria-pressed", String(isPressed()));
    }
  }

  /** Return what a key does, or undefined if no action has it. */
  forKey(event: KeyboardEvent): (() => void) | undefined {
    const names = this.layout.names.filter((name) => this.behaviours[name]?.hasKey?.() ?? true);
    const [name] = keysMeant(event).flatMap((key) => names.filter((n) => actionOf(n).key === key));
    return name && (this.behaviours[name]?.runByKey ?? (() => this.run(name)));
  }

  /** Act on a key, and return whether an action has it. */
  onKey(event: KeyboardEvent): boolean {
    const action = this.forKey(event);
    action?.();
    return Boolean(action);
  }

  private run(name: ActionName): void {
    const { run, intent } = { ...actionOf(name), ...this.behaviours[name] };
    if (run) run();
    else if (intent) this.request?.(intent);
  }
}
