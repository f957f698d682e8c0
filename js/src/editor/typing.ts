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
  };
  const field = h("input", { ...attributes, maxlength: "300" });
  let [shown, names] = ["", ""];

  const textOf = (pile: string) => {
    const tops = Object.entries(view.piles).flatMap(([name, cards]) =>
      isHome(name) ? cards.slice(-1) : [],
    );
    return (pile === "h" ? tops : (view.piles[pile] ?? [])).join(" ");
  };

  function commit(): void {
    const [pile, text] = [view.pile, field.value];
    const all = view.pileNames;
    // The field goes on at once, so that what is typed next is not lost.
    view.pile = all[all.indexOf(pile) + 1] ?? "1";
    view.request({ do: "type", pile, text }, (answer) => {
      const refusal = answer.refusal ?? answer.error;
      if (refusal) {
        [view.pile, view.complaint] = [pile, { text: refusal, tone: "refusal" }];
        view.redraw();
        field.value = text;
      } else view.redraw();
    });
    view.redraw();
    field.select();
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

  return { element: h("div", { class: "fc-row" }, choice, field, set), field, update };
}
