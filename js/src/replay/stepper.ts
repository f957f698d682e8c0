/** The Stepper's view also runs alone, in the HTML file that `Stepper.save` writes. */

import type { AnyModel } from "@anywidget/types";
import { type ParentProps, showChildren } from "../shared/child";
import { Connection } from "../shared/connection";
import { h, inPage, keepFocus, setText, widgetRoot } from "../shared/dom";
import { revealOnTab } from "../shared/focus";
import { gamesLeft } from "../shared/games-left";
import { claimInput, lifeWithin, listen, widget } from "../shared/host";
import type { Answer, Intent, StepperFrame } from "../shared/protocol";
import { Replay } from "./replay";

type Model = AnyModel<{
  _frame: StepperFrame;
  _sprite: string;
  index: number;
  unfolded: boolean;
  speed: number;
  four_colour: boolean;
  left_handed: boolean;
  _child?: string | null;
}>;

function render(props: ParentProps & { model: Model }, signal: AbortSignal): void {
  const { model, el }: { model: Model; el: HTMLElement } = props;
  const root = widgetRoot("freecell-stepper", "FreeCell line. The arrow keys step through it.");
  const trouble = h("p", { class: "fc-trouble", role: "alert" });
  const back = { label: "Back to the line", onBack: () => connection.notify({ do: "back" }) };
  el.append(root);
  const canOpen = showChildren(props, root, back, signal);

  const connection: Connection = new Connection({
    send: (message) => model.send(message),
    revision: () => model.get("_frame").revision,
    onAnswer: (answer) => answer && setText(trouble, answer.refusal ?? answer.error ?? ""),
    onHealth: () => {
      const isWell = connection.health === "well";
      const cause = inPage() ? "The game is not ready." : "The kernel is busy or gone.";
      setText(trouble, isWell ? "" : `${cause} Stepping still works.`);
    },
  });

  function request(intent: Intent): void {
    replay.pause();
    if (!connection.isWaiting) connection.send(intent);
  }

  const [practice, notice] = [gamesLeft(request, true), h("p", { class: "fc-trouble" })];
  let replayLife = lifeWithin(signal);
  let replay = openReplay();

  function openReplay(): Replay {
    const lifetime = replayLife.signal;
    const opened: Replay = new Replay(model.get("_frame").line, model.get("_sprite"), lifetime, {
      ...(canOpen && {
        play: (place) => request({ do: "practise", ...place }),
        swap: (short) => request({ do: "solve", short }),
        open: request,
      }),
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
    root.replaceChildren(practice.element, opened.element, notice);
    return opened;
  }

  let goal = model.get("_frame").line.goal;

  function onFrame(): void {
    const { line } = model.get("_frame");
    if (line.goal === "both") replay.follow(line);
    else if (goal !== line.goal) {
      goal = line.goal;
      keepFocus(root);
      replayLife.abort();
      replayLife = lifeWithin(signal);
      replay = openReplay();
      replay.setSpeed(model.get("speed"));
      replay.unfold(model.get("unfolded"));
    }
    practice.show(canOpen ? model.get("_frame").practice : []);
    setText(notice, model.get("_frame").notice ?? "");
    connection.onFrame();
  }

  const followers = {
    "change:unfolded": () =>
      model.get("unfolded") === replay.unfolded || replay.unfold(model.get("unfolded")),
    "change:index": () => replay.seek(model.get("index")),
    "change:speed": () => replay.setSpeed(model.get("speed")),
    "change:four_colour": () => root.classList.toggle("fc-four", model.get("four_colour")),
    "change:left_handed": () => {
      el.classList.toggle("fc-left-handed", Boolean(model.get("left_handed")));
      replay.redraw();
    },
    "change:_frame": onFrame,
  };
  for (const follow of Object.values(followers)) follow();
  const receive = (answer: Answer) => connection.receive(answer);
  listen(model, { ...followers, "msg:custom": receive }, signal);
  claimInput(root, (event) => replay.onKey(event), signal);
  revealOnTab(root, signal);
  signal.addEventListener("abort", () => connection.close());
}

export default widget(render);
