/** The Stepper's view also runs alone, in the HTML file that `Stepper.save` writes. */

import type { AnyModel, Host } from "@anywidget/types";
import { childRenderer } from "../shared/child";
import { Connection } from "../shared/connection";
import { button } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { claimInput, listen, widget } from "../shared/host";
import type { Answer, Intent, StepperFrame } from "../shared/protocol";
import { Replay } from "./replay";

type Model = AnyModel<{
  _frame: StepperFrame;
  _sprite: string;
  index: number;
  unfolded: boolean;
  speed: number;
  four_colour: boolean;
  table?: string | null;
}>;

function render(
  { model, el, host }: { model: Model; el: HTMLElement; host?: Host },
  signal: AbortSignal,
): void {
  const root = h("div", {
    class: "freecell-stepper fc-widget",
    tabindex: "0",
    role: "application",
    "aria-label": "FreeCell line. The arrow keys step through it.",
  });
  const trouble = h("p", { class: "fc-trouble", role: "alert" });
  const tableTrouble = h("span", { class: "fc-trouble", role: "alert" });
  const tableHolder = h("div");
  const back = button("Back to the line", () => request({ do: "back" }));
  const practice = h(
    "div",
    { class: "fc-practice", hidden: "" },
    tableHolder,
    h("div", { class: "fc-widget" }, back, tableTrouble),
  );
  const renderChild = childRenderer(model, host);
  let tableLife = new AbortController();

  const connection: Connection = new Connection({
    send: (message) => model.send(message),
    revision: () => model.get("_frame").revision,
    onAnswer: (answer) => answer && setText(trouble, answer.refusal ?? answer.error ?? ""),
    onHealth: () => {
      const isWell = connection.health === "well";
      setText(tableTrouble, isWell ? "" : "The kernel is busy or gone.");
      setText(trouble, isWell ? "" : "The kernel is busy or gone. Stepping still works.");
    },
  });

  function request(intent: Intent): void {
    replay.pause();
    if (!connection.isWaiting) connection.send(intent);
  }

  let replayLife = new AbortController();
  let replay = openReplay();

  function openReplay(): Replay {
    const lifetime = AbortSignal.any([signal, replayLife.signal]);
    const opened: Replay = new Replay(model.get("_frame").line, model.get("_sprite"), lifetime, {
      play: renderChild && ((index, step) => request({ do: "practise", index, step })),
      swap: renderChild && ((short) => request({ do: "solve", short })),
      change() {
        model.set("index", opened.index);
        model.set("unfolded", opened.unfolded);
        model.set("speed", opened.speed);
        try {
          model.save_changes();
        } catch {
          // Without a kernel there is nobody to tell.
        }
      },
    });
    opened.head.after(trouble);
    root.replaceChildren(opened.element);
    return opened;
  }

  let goal = model.get("_frame").line.goal;

  function onFrame(): void {
    if (goal !== model.get("_frame").line.goal) {
      goal = model.get("_frame").line.goal;
      if (root.matches(":focus-within")) root.focus({ preventScroll: true });
      replayLife.abort();
      replayLife = new AbortController();
      replay = openReplay();
      replay.setSpeed(model.get("speed"));
      replay.unfold(model.get("unfolded"));
    }
    connection.onFrame();
  }

  async function showTable(): Promise<void> {
    const [reference, focused] = [model.get("table"), el.matches(":focus-within")];
    tableLife.abort();
    tableLife = new AbortController();
    tableHolder.replaceChildren();
    if (reference) await renderChild?.(reference, tableHolder, tableLife.signal);
    [root.hidden, practice.hidden] = [Boolean(reference), !reference];
    if (focused)
      (tableHolder.querySelector<HTMLElement>(".fc-widget") ?? root).focus({ preventScroll: true });
  }

  const followers = {
    "change:unfolded": () =>
      model.get("unfolded") === replay.unfolded || replay.unfold(model.get("unfolded")),
    "change:index": () => replay.seek(model.get("index")),
    "change:speed": () => replay.setSpeed(model.get("speed")),
    "change:four_colour": () => root.classList.toggle("fc-four", model.get("four_colour")),
    "change:_frame": onFrame,
    "change:table": () => void showTable(),
  };
  el.append(root, practice);
  for (const follow of Object.values(followers)) follow();
  const receive = (answer: Answer) => connection.receive(answer);
  listen(model, { ...followers, "msg:custom": receive }, signal);
  claimInput(root, (event) => replay.onKey(event), signal);
  signal.addEventListener("abort", () => {
    connection.close();
    tableLife.abort();
  });
}

export default widget(render);
