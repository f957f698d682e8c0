/** This panel starts a new game, or continues an old one. */

import { button, control, onEnter, plainButton } from "../../shared/controls";
import { h } from "../../shared/dom";
import type { Intent } from "../../shared/protocol";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";
import { calendar } from "./calendar";
import { exchange } from "./exchange";
import { rulesChoice } from "./rules-choice";
import { fromScreenshot } from "./screenshot";

const LEVELS: [string, string][] = [
  ["Easy", "One cell is enough"],
  ["Normal", "Needs two cells"],
  ["Hard", "Needs three or four"],
  ["Daily", "Today’s deal for all"],
];

export function newGame(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const start = (intent: Intent) => send(intent, () => view.panels.close());
  const rules = rulesChoice(view);
  const paste = plainButton("Paste a board…", view.opener("Copy or paste", exchange));
  const setUp = plainButton("Set up a position…", () => start({ do: "editor" }));
  const days = plainButton("Calendar…", view.opener("Daily deals", calendar));
  setUp.hidden = !view.canOpen;
  const attributes = { inputmode: "numeric", placeholder: "Any deal", "aria-label": "Deal number" };
  const number = h("input", { ...attributes, maxlength: "24" });
  const chosen = () => {
    const typed = number.value.trim() ? { number: number.value } : {};
    start({ do: "deal", rules: rules.value, ...typed });
  };
  onEnter(number, chosen);
  const tiles = LEVELS.map(([label, note]) => {
    const level = label.toLowerCase();
    const attributes = { "data-level": level, "aria-label": label };
    const deal = () => start({ do: "dealLevel", level });
    return control(attributes, deal, h("b", {}, label), h("small", {}, note));
  });
  const unfinished = h("div", { class: "fc-unfinished" });
  send({ do: "unfinished" }, (data) => {
    for (const { save, text } of data.games ?? []) {
      const resume = plainButton("Continue", () => start({ do: "continue", save }));
      unfinished.append(h("div", {}, h("span", {}, text), resume));
    }
  });
  return [
    h("p", { class: "fc-caption" }, "FreeCell, proved winnable"),
    h("div", { class: "fc-tiles" }, ...tiles),
    h("p", { class: "fc-caption" }, "Or any game, with a deal number if you like"),
    h("div", { class: "fc-row" }, rules, number, button("Deal", chosen)),
    error,
    h("div", { class: "fc-row" }, days, paste, setUp),
    fromScreenshot(view),
    unfinished,
  ];
}
