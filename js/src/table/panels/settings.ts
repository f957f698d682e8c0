/** This panel has a switch for each setting, and the choice of a simulated player. */

import { h } from "../../shared/dom";
import type { Model, Setting, TableView } from "../view";

const SETTINGS: [Setting | "double_tap", string, string][] = [
  ["autoplay", "Autoplay", "Safe cards go home after each move"],
  ["coach", "Coach", "Grades each move; sets no bests"],
  ["goal_only", "Goal only", "A hint gives the goal, and you find the move"],
  ["double_tap", "Double tap", "Makes the obvious move, and not only the move home"],
  ["left_handed", "Left-handed", "Foundations on the left, cells on the right"],
  ["sound", "Sound", "Cards click as they land"],
  ["four_colour", "Four colours", "Green clubs and orange diamonds"],
];
const FOR_TABLES = ["coach", "goal_only"];

export function settings(view: TableView): Node[] {
  const { model, frame } = view;
  const offered = SETTINGS.filter(([name]) => frame.mode === "table" || !FOR_TABLES.includes(name));
  const rows = offered.map(([name, label, note]) => {
    const input = h("input", { type: "checkbox", role: "switch", name, "aria-label": label });
    input.checked = view.isOn(name);
    input.addEventListener("change", () => {
      if (name === "double_tap") model.set(name, input.checked ? "obvious" : "home");
      else model.set(name, input.checked);
      model.save_changes();
    });
    return h("label", { class: "fc-setting" }, h("span", {}, label, h("small", {}, note)), input);
  });
  if (frame.mode === "table") rows.splice(2, 0, playerChoice(model, frame.players));
  return rows;
}

function playerChoice(model: Model, players: [string, string][]) {
  const options = players.map(([value, label]) => h("option", { value }, label));
  const select = h("select", { "aria-label": "Simulated player" }, ...options);
  select.value = model.get("player");
  select.addEventListener("change", () => {
    model.set("player", select.value);
    model.save_changes();
  });
  const note = "A program, not a person. Its games give the chances of the coach and of reviews.";
  const words = h("span", {}, "Simulated player", h("small", {}, note));
  return h("label", { class: "fc-setting fc-player" }, words, select);
}
