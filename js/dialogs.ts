/** What the table's panels hold. */

import { button } from "./controls";
import { h } from "./dom";
import { request } from "./hand";
import type { Panels } from "./panels";
import type { Answer, Intent, Model, Setting } from "./protocol";
import type { State } from "./state";
import { clock } from "./words";

/** A way to ask Python from a panel. A refusal shows in the panel, so what was typed is kept. */
function asker(state: State) {
  const fault = h("p", { class: "fc-fault", role: "alert" });
  const send = (intent: Intent, done: (data: Answer["data"]) => void) =>
    request(state, intent, ({ refusal, error, data }) => {
      fault.textContent = refusal ?? error ?? "";
      if (!fault.textContent) done(data);
    });
  return { fault, send };
}

function gameChoice({ frame }: State): HTMLSelectElement {
  const options = frame.games.map((name) => h("option", {}, name));
  const choice = h("select", { "aria-label": "Game" }, ...options);
  choice.value = frame.status.rules;
  return choice;
}

const LEVELS: [string, string][] = [
  ["Easy", "One cell is enough"],
  ["Normal", "Needs two cells"],
  ["Hard", "Needs three or four"],
  ["Daily", "Today’s deal for all"],
];

export function newGame(state: State, panels: Panels): Node[] {
  const { fault, send } = asker(state);
  const start = (intent: Intent) => send(intent, () => panels.close());
  const rules = gameChoice(state);
  const paste = button("Paste a board…", () =>
    panels.toggle("Copy and paste", () => exchange(state, panels)),
  );
  paste.classList.add("fc-plain");
  const attributes = { inputmode: "numeric", placeholder: "Any deal", "aria-label": "Deal number" };
  const number = h("input", { ...attributes, maxlength: "24" });
  const chosen = () => {
    const typed = number.value.trim() ? { number: number.value } : {};
    start({ do: "deal", rules: rules.value, ...typed });
  };
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    chosen();
  });
  const tiles = LEVELS.map(([label, note]) => {
    const level = label.toLowerCase();
    const attributes = { type: "button", "data-level": level, "aria-label": label };
    const tile = h("button", attributes, h("b", {}, label), h("small", {}, note));
    tile.addEventListener("click", () => start({ do: "deal", level }));
    return tile;
  });
  const unfinished = h("div", { class: "fc-unfinished" });
  send({ do: "unfinished" }, (data) => {
    for (const { save, text } of data?.games ?? []) {
      const resume = button("Continue", () => start({ do: "continue", save }));
      resume.classList.add("fc-plain");
      unfinished.append(h("div", {}, h("span", {}, text), resume));
    }
  });
  return [
    h("p", { class: "fc-caption" }, "FreeCell, proved winnable"),
    h("div", { class: "fc-tiles" }, ...tiles),
    h("p", { class: "fc-caption" }, "Or any game, with a deal number if you like"),
    h("div", { class: "fc-row" }, rules, number, button("Deal", chosen)),
    fault,
    paste,
    unfinished,
  ];
}

export function exchange(state: State, panels: Panels): Node[] {
  const { fault, send } = asker(state);
  const attributes = { rows: "9", spellcheck: "false", "aria-label": "Board as text" };
  const text = h("textarea", { ...attributes, placeholder: "Paste a board here" });
  const [rules, copied] = [gameChoice(state), h("small", { role: "status" })];
  const copier = (what: "board" | "moves") => {
    const element = button(`Copy ${what}`, () =>
      send({ do: "copy" }, async (data) => {
        text.value = data?.[what] ?? "";
        text.select();
        try {
          await navigator.clipboard.writeText(text.value);
          copied.textContent = "Copied.";
        } catch {
          copied.textContent = "Press Ctrl+C to copy.";
        }
      }),
    );
    element.classList.add("fc-plain");
    return element;
  };
  const play = () => {
    // One character past Python's limit is enough for it to refuse.
    const pasted = text.value.slice(0, 100_001);
    send({ do: "paste", rules: rules.value, text: pasted }, () => panels.close());
  };
  return [
    h("div", { class: "fc-row" }, copier("board"), copier("moves"), copied),
    text,
    h("div", { class: "fc-row" }, rules, button("Play this board", play)),
    fault,
  ];
}

export function records(state: State): Node[] {
  const { fault, send } = asker(state);
  const titles = ["Games", "Played", "Won", "Streak", "Best streak", "Fewest moves", "Best time"];
  const head = h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)));
  const table = h("table", {}, head);
  send({ do: "records" }, (data) => {
    for (const [name, ...values] of data?.rows ?? []) {
      const cells = values.map((n, at) =>
        h("td", {}, n === null ? "–" : at === 5 ? clock(n) : `${n}`),
      );
      table.append(h("tr", {}, h("th", { scope: "row" }, name), ...cells));
    }
  });
  const note =
    "A win after a hint counts, but sets no best. Giving up a started game ends a streak.";
  return [table, fault, h("p", { class: "fc-caption" }, note)];
}

const SETTINGS: [Setting, string, string][] = [
  ["autoplay", "Autoplay", "Safe cards go home after each move"],
  ["coach", "Coach", "Marks winning and losing moves; sets no bests"],
  ["sound", "Sound", "Cards click as they land"],
  ["four_colour", "Four colours", "Green clubs and orange diamonds"],
];

export function settings(model: Model): Node[] {
  const offered = SETTINGS.filter(([name]) => name !== "coach" || !model.get("_frame").task);
  return offered.map(([name, label, note]) => {
    const input = h("input", { type: "checkbox", role: "switch", name, "aria-label": label });
    input.checked = model.get(name);
    input.addEventListener("change", () => {
      model.set(name, input.checked);
      model.save_changes();
    });
    return h("label", { class: "fc-setting" }, h("span", {}, label, h("small", {}, note)), input);
  });
}

const KEYS: [string[], string][] = [
  [["1", "–", "8"], "A column; again for more cards"],
  [["Q", "W", "E", "R"], "A free cell"],
  [["Enter"], "Send home"],
  [["←", "→", "↑", "↓", "Space"], "Point, and choose"],
  [["Esc"], "Put down"],
  [["Z", "/", "Shift+Z"], "Undo, redo"],
  [["H", "/", "C", "/", "N"], "Hint, collect, new game"],
];

export function help(state: State): Node[] {
  const key = (name: string) => ("–/".includes(name) ? name : h("kbd", {}, name));
  const keys = KEYS.flatMap(([names, use]) => [
    h("span", {}, ...names.map(key)),
    h("span", {}, use),
  ]);
  const handling =
    "Drag a card, or click it and then a dotted frame. A double click sends it home.";
  return [
    h("ul", {}, ...[...state.frame.help, handling].map((rule) => h("li", {}, rule))),
    h("div", { class: "fc-keys" }, ...keys),
  ];
}
