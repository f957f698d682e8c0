/** This panel has a calendar of the daily deals, from which a day is played. */

import { control, enable, tool } from "../../shared/controls";
import { h, setText } from "../../shared/dom";
import type { Calendar } from "../../shared/protocol";
import { panelRequests } from "../../shared/view";
import type { TableView } from "../view";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const PROGRESS = {
  onTime: ["★", "won on its day"],
  won: ["✓", "won on another day"],
  begun: ["•", "begun"],
} as const;

// Python says which day it is, so these dates are only names, and are all taken as UTC.
const named = (date: Date, options: Intl.DateTimeFormatOptions) =>
  date.toLocaleDateString("en-GB", { ...options, year: "numeric", timeZone: "UTC" });

export function calendar(view: TableView): Node[] {
  const { error, send } = panelRequests(view);
  const [title, grid] = [h("b", { role: "status" }), h("div", { class: "fc-days" })];
  const streak = h("p", { class: "fc-caption" });
  let known: Calendar | undefined;
  const first = new Date(0);
  const turn = (by: number) => () => {
    first.setUTCMonth(first.getUTCMonth() + by);
    draw();
  };
  const [earlier, later] = [
    tool("back", "Earlier month", turn(-1)),
    tool("forward", "Later month", turn(1)),
  ];

  function day(date: Date, { today, days }: Calendar): HTMLElement {
    const iso = date.toISOString().slice(0, 10);
    const progress = days[iso];
    const [sign, words] = progress ? PROGRESS[progress] : ["", ""];
    const label = [named(date, { day: "numeric", month: "long" }), iso === today && "today", words];
    const attributes = {
      "aria-label": label.filter(Boolean).join(", "),
      "aria-current": iso === today ? "date" : "false",
      "data-date": iso,
      "data-progress": progress ?? "",
      style: `grid-column:${date.getUTCDay() || 7}`,
    };
    const play = () => send({ do: "playDay", date: iso }, () => view.panels.close());
    const element = control(attributes, play, String(date.getUTCDate()), h("i", {}, sign));
    enable(element, iso <= today);
    return element;
  }

  function draw(): void {
    if (!known) return;
    setText(title, named(first, { month: "long" }));
    grid.replaceChildren(...WEEKDAYS.map((name) => h("small", { "aria-hidden": "true" }, name)));
    const date = new Date(first);
    for (; date.getUTCMonth() === first.getUTCMonth(); date.setUTCDate(date.getUTCDate() + 1))
      grid.append(day(date, known));
    enable(later, date <= new Date(known.today));
  }

  send({ do: "calendar" }, (data) => {
    known = data.calendar;
    if (!known) return;
    const shown = view.frame.status.date ?? known.today;
    first.setTime(Math.min(Date.parse(shown), Date.parse(known.today)));
    first.setUTCDate(1);
    setText(
      streak,
      `Your streak is ${known.streak}. Only a deal begun on its own day counts for it.`,
    );
    draw();
  });
  const key = Object.values(PROGRESS).map((parts) => h("span", {}, parts.join(" ")));
  const month = h("div", { class: "fc-month fc-bare" }, earlier, title, later);
  const legend = h("small", { class: "fc-legend" }, ...key);
  return [h("div", { class: "fc-daily-deals" }, month, grid, h("div", {}, legend, streak, error))];
}
