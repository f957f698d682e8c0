/** The SearchExplorer shows a tree, its course in time, and the selected node's cards. */

import type { AnyModel } from "@anywidget/types";
import { Board } from "../board/board";
import { PATIENCE_MS } from "../shared/connection";
import { button, showPlaying, tool } from "../shared/controls";
import { h, setText } from "../shared/dom";
import { formatNumber } from "../shared/format";
import { claimInput, listen, widget } from "../shared/host";
import type { NodeFrame, TreeFrame } from "../shared/protocol";
import { details } from "./details";
import { Timeline } from "./timeline";
import { at, type Tree, TreeView } from "./tree";

type Model = AnyModel<{
  _tree: TreeFrame;
  _node: NodeFrame;
  _sprite: string;
  selected: number;
  time: number;
  four_colour: boolean;
}>;

const REPLAY_MS = 8000;
const KEYS = "Arrows: parent, child and neighbours. + − 0: zoom. [ ]: time. Space: replay.";

function unpack(sent: TreeFrame): Tree {
  const bytes = ({ buffer, byteOffset, byteLength }: DataView) =>
    buffer.slice(byteOffset, byteOffset + byteLength) as ArrayBuffer;
  const names = [
    "parent",
    "depth",
    "made",
    "expanded",
    "solution",
    "frontier",
    "duplicates",
  ] as const;
  const whole = Object.fromEntries(names.map((name) => [name, new Int32Array(bytes(sent[name]))]));
  return {
    ...whole,
    x: new Float32Array(bytes(sent.x)),
    h: new Float32Array(bytes(sent.h)),
  } as Tree;
}

function render({ model, el }: { model: Model; el: HTMLElement }, signal: AbortSignal): void {
  const sent = model.get("_tree");
  const tree = unpack(sent);
  const end = tree.frontier.length - 1;
  let [frame, replaying, staleTimer, isKernelGone] = [0, 0, 0, false];

  function set(name: "selected" | "time", value: number, save = true): void {
    model.set(name, name === "time" ? Math.min(Math.max(value, 0), end) : value);
    try {
      if (save) model.save_changes();
    } catch {
      isKernelGone = true;
      showStaleness();
    }
  }
  const select = (node: number) => {
    set("time", Math.max(model.get("time"), at(tree.made, node)), false);
    set("selected", node);
  };
  const seek = (time: number) => {
    pause();
    set("time", time);
  };
  const redraw = () => {
    frame ||= requestAnimationFrame(draw);
  };

  const view = new TreeView(tree, redraw, select);
  const board = new Board(model.get("_sprite"), signal);
  const hByTime = new Float32Array(end + 1).fill(NaN);
  tree.expanded.forEach((time, node) => {
    hByTime[time] = at(tree.h, node);
  });
  const charts = [
    new Timeline("h", hByTime, "blue", seek),
    new Timeline("Frontier", tree.frontier, "accent", seek),
  ];
  const slider = h("input", { type: "range", min: "0", max: String(end), "aria-label": "Time" });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const [clock, summary] = [h("small", { class: "fc-clock" }), h("span", {}, sent.summary)];
  const panel = h("div", { class: "fc-details" });
  const waiting = h("p", { class: "fc-waiting", role: "alert" });
  const nodeSide = h("div", { class: "fc-node" }, board.element, panel, waiting);
  const zoom = (factor: number) => () => view.scale(factor, ...view.reveal(model.get("selected")));
  const play = tool("play", "Play", replay, "Space");

  function draw(): void {
    frame = 0;
    if (!view.canvas.clientWidth) return;
    const time = model.get("time");
    view.draw(time, model.get("selected"));
    for (const chart of charts) chart.draw(time);
    slider.value = String(time);
    setText(
      clock,
      `${formatNumber(time)} of ${formatNumber(end)} expansions, ${formatNumber(at(tree.duplicates, time))} duplicates`,
    );
    root.classList.toggle("fc-four", model.get("four_colour"));
    root.dataset.drawn = String(time);
  }

  function pause(): void {
    cancelAnimationFrame(replaying);
    replaying = 0;
    showPlaying(play, false);
  }

  function replay(): void {
    if (replaying) {
      seek(model.get("time"));
      return;
    }
    const [from, began] = [model.get("time") % (end || 1), performance.now()];
    const tick = () => {
      const time =
        from + Math.floor((performance.now() - began) * Math.max(end / REPLAY_MS, 0.004));
      if (time >= end) return seek(end);
      set("time", time, false);
      replaying = requestAnimationFrame(tick);
    };
    showPlaying(play, true);
    tick();
  }

  /** The cards come from Python. Until they have, those of the last node must not pass for them. */
  function showStaleness(): void {
    const isStale = model.get("_node").id !== model.get("selected");
    const explain = (text: string) => setText(waiting, isStale ? text : "");
    clearTimeout(staleTimer);
    nodeSide.classList.toggle("fc-stale", isStale);
    if (isKernelGone)
      explain("The kernel is gone, so the cards cannot follow. Run this cell again.");
    else if (!isStale) explain("");
    else
      staleTimer = setTimeout(
        explain,
        PATIENCE_MS,
        "The kernel is busy or gone, so the cards must wait.",
      );
  }

  function showNode(): void {
    showStaleness();
    const node = model.get("_node");
    if (panel.matches(":focus-within")) root.focus({ preventScroll: true });
    board.show(node.piles);
    panel.replaceChildren(...details(node, tree, select));
    panel.querySelector(":scope > :last-child .fc-list")?.scrollTo(0, 1e6);
  }

  function child(node: number): number {
    const merit = (n: number) => 2 * at(tree.solution, n) + Number(at(tree.expanded, n) >= 0);
    return tree.parent.reduce(
      (best, above, n) => (above === node && (best === node || merit(n) > merit(best)) ? n : best),
      node,
    );
  }

  function onKey(event: KeyboardEvent): boolean {
    const [node, time, target] = [
      model.get("selected"),
      model.get("time"),
      event.target as Element,
    ];
    if (target === slider || (target !== root && event.key === " ")) return false;
    const act = new Map<string, () => void>([
      ["ArrowUp", () => select(Math.max(at(tree.parent, node), 0))],
      ["ArrowDown", () => select(child(node))],
      ["ArrowLeft", () => select(view.beside(node, -1))],
      ["ArrowRight", () => select(view.beside(node, 1))],
      ["Home", () => select(0)],
      ["End", () => select(sent.furthest)],
      ["+", zoom(2)],
      ["=", zoom(2)],
      ["-", zoom(0.5)],
      ["0", zoom(0)],
      ["[", () => seek(time - 1)],
      ["]", () => seek(time + 1)],
      [" ", replay],
    ]).get(event.key);
    act?.();
    return Boolean(act);
  }

  const won = Boolean(tree.solution[sent.furthest]);
  const furthest = button(won ? "Go to the win" : "Go to the furthest", () =>
    select(sent.furthest),
  );
  furthest.classList.add("fc-plain");
  const key = h(
    "div",
    { class: "fc-legend" },
    ...["Waiting", "Expanded", ...(won ? ["Solution"] : [])].map((name) => h("span", {}, name)),
  );
  const zooms = h(
    "div",
    { class: "fc-bare" },
    tool("smaller", "Zoom out", zoom(0.5), "−"),
    tool("larger", "Zoom in", zoom(2), "+"),
    tool("fit", "Show all", zoom(0), "0"),
  );
  const left = h(
    "div",
    { class: "fc-search" },
    h("div", { class: "fc-toolbar" }, key, zooms),
    view.canvas,
    h("div", { class: "fc-time-row fc-bare" }, play, h("div", {}, slider, clock)),
    ...charts.map((chart) => chart.element),
    h("small", { class: "fc-keys-note" }, KEYS),
  );
  const root = h(
    "div",
    {
      class: "freecell-search fc-widget",
      tabindex: "0",
      role: "application",
      "aria-label": `Search explorer. ${KEYS}`,
    },
    h("div", { class: "fc-search-head" }, h("p", {}, h("b", {}, sent.title), summary), furthest),
    h("div", { class: "fc-halves" }, left, nodeSide),
  );
  const onSelect = () => {
    view.reveal(model.get("selected"));
    showStaleness();
  };
  listen(
    model,
    {
      "change:time": redraw,
      "change:four_colour": redraw,
      "change:selected": onSelect,
      "change:_node": showNode,
    },
    signal,
  );
  claimInput(root, onKey, signal);
  // A canvas follows neither its size nor the theme by itself.
  const [resized, themed] = [new ResizeObserver(redraw), new MutationObserver(redraw)];
  resized.observe(view.canvas);
  for (const marked of [el.ownerDocument.documentElement, el.ownerDocument.body]) {
    themed.observe(marked, { attributes: true });
  }
  el.append(root);
  showNode();
  signal.addEventListener("abort", () => {
    pause();
    cancelAnimationFrame(frame);
    clearTimeout(staleTimer);
    resized.disconnect();
    themed.disconnect();
  });
}

export default widget(render);
