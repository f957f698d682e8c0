/** This is what the actions of a table or an exercise do, and when they can be done. */

import { Actions, type Behaviours } from "../shared/actions";
import { helpContent } from "../shared/help";
import { DAILY, EXERCISE, TABLE } from "../shared/protocol";
import { calendar } from "./panels/calendar";
import { exchange } from "./panels/exchange";
import { newGame } from "./panels/new-game";
import { records } from "./panels/records";
import { settings } from "./panels/settings";
import type { TableView } from "./view";

const HANDLING = "Drag a card, or click it and then a dotted frame.";
const TO_HOME = "A double click sends it home.";
const OBVIOUS = "A double tap sends it home, else to a card, else to an empty column or a cell.";

export type TableActions = ReturnType<typeof tableActions>;

export function tableActions(view: TableView) {
  const layout = view.tableFrame ? (view.tableFrame.isDaily ? DAILY : TABLE) : EXERCISE;
  const handling = () => `${HANDLING} ${view.isOn("double_tap") ? OBVIOUS : TO_HOME}`;
  const help = () => helpContent([...view.frame.help, handling()], layout, view.piles);
  // While an answer is awaited the frame is out of date, so a click may wait its turn.
  const canUndo = () => view.frame.canUndo || view.connection.isWaiting;
  const isOpen = () => !view.frame.won || view.frame.mode === "exercise";
  const undoOrHint = () => {
    const count = view.frame.hint?.undos;
    view.send(count ? { do: "undo", count } : { do: "hint" });
  };
  const behaviours: Behaviours<typeof TABLE | typeof DAILY> = {
    deal: { run: view.opener("New game", newGame) },
    calendar: { run: view.opener("Daily deals", calendar) },
    restart: { isEnabled: () => canUndo() || view.frame.canRedo },
    undo: { isEnabled: canUndo },
    redo: { isEnabled: () => view.frame.canRedo },
    collect: {
      run: () => view.gesture(() => view.collect()),
      isEnabled: () => view.frame.canCollect || view.frame.canFinish,
    },
    hint: {
      // If the hint is to undo, its key takes that offer.
      runByKey: () => view.gesture(undoOrHint),
      isEnabled: isOpen,
      isOffered: () => view.task?.canHint,
    },
    solution: { isEnabled: isOpen, isOffered: () => view.task?.canShowSolution },
    review: { isEnabled: () => view.frame.canUndo },
    records: { run: view.opener("Records", records) },
    exchange: { run: view.opener("Copy or paste", exchange) },
    settings: { run: view.opener("Settings", settings) },
    help: { run: view.opener("How to play", help) },
  };
  return new Actions<typeof layout>(layout, behaviours, (intent) => {
    if (view.panels.isOpen) view.panels.close();
    view.request(intent);
  });
}
