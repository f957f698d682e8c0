/** The cards of the chosen pile are a line of text. Enter sets them, and goes to the next pile. */

import { isHome, pileName } from "../board/piles";
import { onEnter, plainButton } from "../shared/controls";
import { h } from "../shared/dom";
import type { EditorView } from "./view";

export function typing(view: EditorView) {
  const choice = h("select", { "aria-label": "Pile" });
  const attributes = {
    "aria-label": "Cards",
    spellcheck: "false",
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    enterkeyhint: "next",
  };
  const field = h("input", { ...attributes, maxlength: "300" });
  let [shown, names] = ["", ""];

  const textOf = (pile: string) => {
    const mistyped = view.frame.mistyped.find((line) => line.pile === pile);
    if (mistyped) return mistyped.text;
    const tops = Object.entries(view.piles).flatMap(([name, cards]) =>
      isHome(name) ? cards.slice(-1) : [],
    );
    return (pile === "h" ? tops : (view.piles[pile] ?? [])).join(" ");
  };

  function commit(): void {
    const [pile, text] = [view.pile, field.value];
    const all = view.pileNames;
    // The field goes on at once, and never comes back by itself: the next pile is being typed.
    const toMend = view.frame.mistyped.find((line) => line.pile !== pile);
    view.pile = all[all.indexOf(pile) + 1] ?? toMend?.pile ?? "1";
    view.request({ do: "type", pile, text });
    view.redraw();
    field.select();
  }

  /** Bring a line that was mistyped back into the field. */
  function mend(pile: string): void {
    view.pile = pile;
    view.redraw();
    field.focus();
  }

  choice.addEventListener("change", () => {
    view.pile = choice.value;
    view.redraw();
  });
  onEnter(field, commit);
  const set = plainButton("Set", commit);

  function update(): void {
    if (names !== String(view.pileNames)) {
      names = String(view.pileNames);
      const label = (name: string) => (name === "h" ? "Home" : pileName(name).replace("c", "C"));
      choice.replaceChildren(
        ...view.pileNames.map((value) => h("option", { value }, label(value))),
      );
    }
    choice.value = view.pile;
    const text = textOf(view.pile);
    field.placeholder =
      view.pile === "h" ? "The top cards, such as 5C 3H" : "Type cards, such as KS 10H 4C";
    if (shown === `${view.pile} ${text}`) return;
    [shown, field.value] = [`${view.pile} ${text}`, text];
  }

  return { element: h("div", { class: "fc-row" }, choice, field, set), field, mend, update };
}
