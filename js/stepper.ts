/** The Stepper widget. It also runs alone, in the HTML file that `Stepper.save` writes. */

import type { AnyModel, Host } from "@anywidget/types";
import { button } from "./controls";
import { h, setText } from "./dom";
import { claimInput, listen, widget } from "./host";
import { Replay } from "./replay";
import type { Script } from "./script";

type Model = AnyModel<{
  _script: Script;
  _sprite: string;
  _fault?: string;
  index: number;
  unfolded: boolean;
  speed: number;
  four_colour: boolean;
  table?: string | null;
}>;

const PATIENCE = 3000;

function render(
  { model, el, host }: { model: Model; el: HTMLElement; host?: Host },
  signal: AbortSignal,
): void {
  const label = "FreeCell line. The arrow keys step through it.";
  const root = h("div", {
    class: "freecell-stepper fc-widget",
    tabindex: "0",
    role: "application",
    "aria-label": label,
  });
  const fault = h("p", { class: "fc-trouble", role: "alert" });
  const seat = h("div");
  const back = button("Back to the line", () => tell({ do: "back" }));
  const practice = h(
    "div",
    { class: "fc-practice", hidden: "" },
    seat,
    h("div", { class: "fc-widget" }, back),
  );
  let [timer, table] = [0, new AbortController()];

  function tell(message: object): void {
    replay.pause();
    const silent = () => setText(fault, "The kernel is busy or gone. Stepping still works.");
    clearTimeout(timer);
    timer = setTimeout(silent, PATIENCE);
    try {
      model.send(message);
    } catch {
      silent();
    }
  }

  const replay = new Replay(model.get("_script"), model.get("_sprite"), signal, {
    play: host && ((index, part) => tell({ do: "play", index, part })),
    change() {
      const { index, unfolded, speed } = replay;
      model.set("index", index);
      model.set("unfolded", unfolded);
      model.set("speed", speed);
      try {
        model.save_changes();
      } catch {
        // Without a kernel there is nobody to tell.
      }
    },
  });

  async function seatTable(): Promise<void> {
    const [reference, focused] = [model.get("table"), el.matches(":focus-within")];
    clearTimeout(timer);
    setText(fault, "");
    table.abort();
    table = new AbortController();
    seat.replaceChildren();
    if (reference && host)
      await (await host.getWidget(reference)).render({ el: seat, signal: table.signal });
    [root.hidden, practice.hidden] = [Boolean(reference), !reference];
    if (focused)
      (seat.querySelector<HTMLElement>(".fc-widget") ?? root).focus({ preventScroll: true });
  }

  const followers = {
    "change:unfolded": () =>
      model.get("unfolded") === replay.unfolded || replay.unfold(model.get("unfolded")),
    "change:index": () => replay.seek(model.get("index")),
    "change:speed": () => replay.setSpeed(model.get("speed")),
    "change:four_colour": () => root.classList.toggle("fc-four", model.get("four_colour")),
    "change:_fault": () => setText(fault, model.get("_fault") ?? ""),
    "change:table": () => void seatTable(),
  };
  root.append(replay.element, fault);
  el.append(root, practice);
  for (const follow of Object.values(followers)) follow();
  listen(model, followers, signal);
  claimInput(root, (event) => replay.onKey(event), signal);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    table.abort();
  });
}

export default widget(render);
