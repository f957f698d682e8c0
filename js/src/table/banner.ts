/** The banner announces a win. */

import { button } from "../shared/controls";
import { h, keepFocus, setText } from "../shared/dom";
import { clock, moves } from "../shared/format";
import type { WinFrame } from "../shared/protocol";
import type { Part } from "../shared/view";
import { calendar } from "./panels/calendar";
import { newGame } from "./panels/new-game";
import type { TableView } from "./view";

const figures = (win: WinFrame) => `${moves(win.moves)} in ${clock(win.seconds)}`;

export function winBanner(view: TableView): Part {
  const [result, bests] = [h("p"), h("p", { class: "fc-bests" })];
  const day = h("p", { class: "fc-day" });
  const again = view.tableFrame?.isDaily
    ? button("Play another day", view.opener("Daily deals", calendar))
    : button("Play another", view.opener("New game", newGame));
  const element = h(
    "div",
    { class: "fc-banner", hidden: "" },
    h("b", {}, "You won!"),
    day,
    result,
    bests,
    h(
      "div",
      { class: "fc-row" },
      again,
      button("Review game", () => view.accept({ do: "review" })),
    ),
  );
  const update = () => {
    const { won, status } = view.frame;
    const show = won && view.frame.mode === "table" && view.board.shown === view.piles;
    if (!show) keepFocus(element);
    element.hidden = !show;
    setText(day, status.date ? `The daily deal of ${status.date} is won.` : "");
    const counted = figures(view.tableFrame?.win ?? status);
    const lead = counted === figures(status) ? "" : "Your first win counts: ";
    setText(result, `${lead}${counted}${status.assisted ? ", with help" : ""}`);
    setText(bests, view.tableFrame?.bests.join("\n") ?? "");
  };
  return { element, update };
}
