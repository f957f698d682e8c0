/** This part of the records lists every game, to open or delete. */

import { plainButton, tool } from "../../shared/controls";
import { h } from "../../shared/dom";
import { moves } from "../../shared/format";
import type { PastGameRow } from "../../shared/protocol";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";

const RETRY_MS = 500;

export function pastGames(
  view: TableView,
  onDeleted: () => void,
  onListed: (hasGames: boolean) => void,
): HTMLElement {
  const { error, send } = panelRequests(view);
  const list = h("div");
  const pages: number[] = [0];
  let shown = "";
  let count = 0;
  const turn = (next: () => unknown) => () => {
    next();
    load();
  };
  const later = plainButton(
    "Later games",
    turn(() => pages.pop()),
  );
  const earlier = plainButton(
    "Earlier games",
    turn(() => pages.push((pages.at(-1) ?? 0) + count)),
  );
  const element = h(
    "div",
    { class: "fc-past", hidden: "", tabindex: "-1" },
    h("b", {}, "Your games"),
    error,
    list,
    h("div", { class: "fc-row" }, later, earlier),
  );

  function load(): void {
    send({ do: "games", skip: pages.at(-1) ?? 0 }, ({ past = [], hasMore }) => {
      if (past.some((game) => game.judging))
        setTimeout(() => element.isConnected && load(), RETRY_MS);
      if (shown === JSON.stringify(past)) return;
      if (element.matches(":focus-within")) element.closest<HTMLElement>(".fc-panel")?.focus();
      [shown, count] = [JSON.stringify(past), past.length];
      list.replaceChildren(...past.map(row));
      [later.hidden, earlier.hidden] = [pages.length === 1, !hasMore];
      element.hidden = !past.length && pages.length === 1;
      onListed(!element.hidden);
    });
  }

  function row(game: PastGameRow): HTMLElement {
    const open = (label: string, study: boolean) => {
      const opener = plainButton(label, () =>
        send({ do: "openGame", game: game.id, study }, () => view.panels.close()),
      );
      opener.hidden = !game.canOpen || !view.canOpen;
      return opener;
    };
    const remove = tool("delete", "Delete", () =>
      send({ do: "deleteGame", game: game.id }, () => {
        onDeleted();
        load();
      }),
    );
    const outcome = game.onTable && game.outcome === "unfinished" ? "in play" : game.outcome;
    const stuck = game.isStuck ? ". It cannot be won from there" : "";
    const facts = `${moves(game.moves)}${game.assisted ? " with help" : ""}, ${game.when}${stuck}`;
    const badge = h("span", { class: "fc-outcome", "data-outcome": outcome }, outcome);
    return h(
      "div",
      { class: "fc-entry", role: "group", "aria-label": `${game.title}, ${outcome}` },
      h("span", {}, h("b", {}, game.title), " ", badge, h("small", {}, facts)),
      h(
        "div",
        { class: "fc-row" },
        open("Review", false),
        open("Study", true),
        h("div", { class: "fc-bare" }, remove),
      ),
    );
  }

  load();
  return element;
}
