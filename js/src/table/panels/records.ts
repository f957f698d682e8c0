/** This panel shows the records. */

import { plainButton } from "../../shared/controls";
import { h } from "../../shared/dom";
import { clock } from "../../shared/format";
import type { RecordRow } from "../../shared/protocol";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";
import { habits } from "./habits";
import { pastGames } from "./past-games";

const COLUMNS: [string, (row: RecordRow) => number | string | null][] = [
  ["Played", (row) => row.played],
  ["Won", (row) => row.wins],
  ["Streak", (row) => row.streak],
  ["Best streak", (row) => row.bestStreak],
  ["Fewest moves", (row) => row.fewestMoves],
  ["Best time", ({ bestSeconds }) => (bestSeconds === null ? null : clock(bestSeconds))],
];

export function records(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const titles = ["Games", ...COLUMNS.map(([title]) => title)];
  const head = h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)));
  const table = h("table", {}, head);
  const load = () =>
    send({ do: "records" }, (data) => {
      table.replaceChildren(head);
      for (const row of data.records ?? []) {
        const cells = COLUMNS.map(([title, value]) =>
          h("td", { "data-title": title }, String(value(row) ?? "–")),
        );
        table.append(h("tr", {}, h("th", { scope: "row" }, row.name), ...cells));
      }
    });
  load();
  const note =
    "A win after a hint counts, but sets no best. Giving up a started game ends a streak.";
  // On a phone the table fills the panel, and nothing else would tell of the games under it.
  const toGames = plainButton("Past games ↓", () => {
    games.scrollIntoView({ block: "nearest" });
    games.focus({ preventScroll: true });
  });
  toGames.hidden = true;
  const games = pastGames(view, load, (hasGames) => {
    toGames.hidden = !hasGames;
  });
  return [toGames, table, error, h("p", { class: "fc-caption" }, note), habits(view), games];
}
