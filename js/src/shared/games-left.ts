/** A widget that opens tables lists the games that were left on them. */

import { button, plainButton } from "./controls";
import { h, keepFocus, setText } from "./dom";
import type { Intent, UnfinishedGame } from "./protocol";

export function gamesLeft(request: (intent: Intent) => void, canDiscard = false) {
  const element = h("div", { class: "fc-games-left" });
  const row = ({ save, text }: UnfinishedGame) => {
    const resume = button("Continue", () => request({ do: "continue", save }));
    let isWarned = false;
    const discard = plainButton("Discard", () => {
      if (isWarned) request({ do: "deleteGame", game: save, choice: "delete" });
      isWarned = true;
      setText(discard, "Discard for good");
    });
    return h("div", { class: "fc-row" }, h("span", {}, text), resume, canDiscard ? discard : "");
  };
  let drawn = "";
  const show = (games: UnfinishedGame[]) => {
    if (drawn === JSON.stringify(games)) return;
    drawn = JSON.stringify(games);
    keepFocus(element);
    element.replaceChildren(...games.map(row));
  };
  return { element, show };
}
