/** The SearchExplorer shows one tree or two, their course in time, and the selected node's cards. */

import type { AnyModel } from "@anywidget/types";
import { plainButton, tool } from "../shared/controls";
import { h, widgetRoot } from "../shared/dom";
import { claimInput, listen, widget } from "../shared/host";
import type { ComparisonFrame, NodeFrame, TreeFrame } from "../shared/protocol";
import { Clock } from "./clock";
import { COLOURINGS, type ColourBy, colouring } from "./colouring";
import { Details } from "./details";
import { Finder } from "./finder";
import { at, bestChild, savedFrame, type Tree, unpack, unpackSaved } from "./searches";
import { SharedTime } from "./shared-time";
import { TreeView } from "./tree";

type Model = AnyModel<{
  _trees: TreeFrame[];
  _comparison: ComparisonFrame | null;
  _node: NodeFrame;
  /** Only a saved page has this. */
  _saved: string | undefined;
  _sprite: string;
  active: number;
  selected: number;
  time: number;
  colour_by: ColourBy;
  four_colour: boolean;
}>;

const KEYS = "Arrows: parent, child and neighbours. + − 0: zoom. [ ]: time. Space: replay.";

function render({ model, el }: { model: Model; el: HTMLElement }, signal: AbortSignal): void {
  const trees = model.get("_trees").map(unpack);
  const [comparison, saved] = [model.get("_comparison"), model.get("_saved")];
  const keys = comparison ? `${KEYS} S: the other search.` : KEYS;
  let [frame, isKernelGone] = [0, false];

  function save(): void {
    try {
      model.save_changes();
    } catch {
      isKernelGone = true;
      expectNode();
    }
  }
  /** Python may change the search before the node, and the node may not be in that search. */
  function current(): { search: number; tree: Tree; view: TreeView; node: number } {
    const search = model.get("active");
    const [tree, view] = [trees[search] as Tree, views[search] as TreeView];
    const node = model.get("selected") < tree.parent.length ? model.get("selected") : 0;
    return { search, tree, view, node };
  }
  function select(search: number, node: number): void {
    time.put(Math.max(time.value, at((trees[search] as Tree).made, node)));
    model.set("active", search);
    model.set("selected", node);
    save();
    onSelect();
  }
  const redraw = () => {
    frame ||= requestAnimationFrame(draw);
  };
  const time = new SharedTime(model, save);

  const views = trees.map(
    (tree, search) =>
      new TreeView(tree, comparison?.parting[search], redraw, (node) => select(search, node)),
  );
  const legends = trees.map(() => h("div", { class: "fc-legend" }));
  const details = new Details(trees, model.get("_sprite"), select, signal);
  const clock = new Clock(
    trees,
    () => time.value,
    (value, isFinal) => {
      if (isFinal) time.send(value);
      else time.put(value);
      redraw();
    },
  );
  const finder = new Finder(
    {
      send: saved ? null : (message) => model.send(message),
      active: () => [current().search, current().tree.parent.length],
      select,
    },
    trees[0]?.example ?? "",
  );
  const options = Object.entries(COLOURINGS).map(([value, text]) => h("option", { value }, text));
  const colours = h("select", {}, ...options);
  colours.addEventListener("change", () => {
    model.set("colour_by", colours.value as ColourBy);
    save();
  });

  function draw(): void {
    frame = 0;
    if (!root.clientWidth) return;
    const { search, tree, node } = current();
    views.forEach((view, index) => {
      view.draw(time.value, index === search ? node : at(tree.twin, node), index === search);
    });
    clock.draw();
    details.showTime(time.value);
    root.classList.toggle("fc-four", model.get("four_colour"));
    root.dataset.drawn = String(time.value);
  }

  function showColours(): void {
    colours.value = model.get("colour_by");
    views.forEach((view, search) => {
      view.colouring = colouring(model.get("colour_by"), trees, search);
      legends[search]?.replaceChildren(...view.colouring.legend);
    });
    redraw();
  }

  function expectNode(): void {
    details.expect(current().search, current().node, isKernelGone);
  }

  function showNode(): void {
    details.show(model.get("_node"));
    details.showTime(time.value);
    expectNode();
  }

  const savedNodes = saved ? unpackSaved(saved) : null;
  async function onSelect(): Promise<void> {
    current().view.reveal(current().node);
    expectNode();
    const [nodes, { search, tree, node }] = [await savedNodes, current()];
    if (nodes) model.set("_node", savedFrame(nodes[search] ?? [], tree, search, node));
  }

  function goToParting([first = 0, second = 0]: number[]): void {
    const times = trees.map((tree, search) => at(tree.expanded, search ? second : first));
    clock.seek(Math.max(...times));
    views[1]?.reveal(second);
    select(0, first);
  }

  const zoom = (factor: number) => () => {
    for (const view of views) view.zoomBy(factor);
  };

  function onKey(event: KeyboardEvent): boolean {
    const [{ search, tree, view, node }, target] = [current(), event.target as Element];
    if (target.matches("input, select, textarea") || (target !== root && event.key === " "))
      return false;
    const go =
      (find: () => number, within = search) =>
      () => {
        const found = find();
        if (found >= 0) select(within, found);
      };
    const act = new Map<string, () => void>([
      ["ArrowUp", go(() => at(tree.parent, node))],
      ["ArrowDown", go(() => bestChild(tree, node))],
      ["ArrowLeft", go(() => view.beside(node, -1))],
      ["ArrowRight", go(() => view.beside(node, 1))],
      ["Home", go(() => 0)],
      ["End", go(() => tree.furthest)],
      ["s", go(() => at(tree.twin, node), 1 - search)],
      ["+", zoom(2)],
      ["=", zoom(2)],
      ["-", zoom(0.5)],
      ["0", zoom(0)],
      ["[", () => clock.seek(time.value - 1)],
      ["]", () => clock.seek(time.value + 1)],
      [" ", () => clock.replay()],
    ]).get(event.key === "S" ? "s" : event.key);
    act?.();
    return Boolean(act);
  }

  const heading = (title: (string | HTMLElement)[], text: string, ...buttons: HTMLElement[]) =>
    h("div", { class: "fc-search-head" }, h("p", {}, h("b", {}, ...title), text), ...buttons);
  const headings = trees.map(({ title, name, summary, furthest, solution }, search) => {
    const label = solution[furthest] ? "Go to the win" : "Go to the furthest";
    const button = plainButton(label, () => select(search, furthest));
    return heading(
      comparison ? [`${name} `, clock.counts[search] as HTMLElement] : [title],
      summary,
      button,
    );
  });
  const toParting = plainButton("Go to where they part", () =>
    goToParting(comparison?.parting ?? []),
  );
  const toolbar = h(
    "div",
    { class: "fc-toolbar" },
    h("label", {}, "Colour by", colours),
    h(
      "div",
      { class: "fc-bare" },
      tool("smaller", "Zoom out", zoom(0.5), "−"),
      tool("larger", "Zoom in", zoom(2), "+"),
      tool("fit", "Show all", zoom(0), "0"),
    ),
  );
  const panes = views.flatMap((view, search) => [
    ...(comparison ? headings.slice(search, search + 1) : []),
    view.canvas,
    legends[search] as HTMLElement,
  ]);
  const keysNote = h("small", { class: "fc-keys-note" }, keys);
  const left = h(
    "div",
    { class: "fc-search" },
    toolbar,
    ...panes,
    ...clock.elements,
    finder.element,
    keysNote,
  );
  const root = widgetRoot(
    `freecell-search${comparison ? " fc-two" : ""}`,
    `Search explorer. ${keys}`,
    comparison
      ? heading(
          [`${trees[0]?.name} against ${trees[1]?.title}`],
          comparison.summary,
          ...(comparison.parting.length ? [toParting] : []),
        )
      : (headings[0] as HTMLElement),
    h("div", { class: "fc-halves" }, left, details.element),
  );
  listen(
    model,
    {
      "change:time": redraw,
      "change:four_colour": redraw,
      "change:colour_by": showColours,
      "change:active": onSelect,
      "change:selected": onSelect,
      "change:_node": showNode,
      "msg:custom": (message: Parameters<Finder["receive"]>[0]) => finder.receive(message),
    },
    signal,
  );
  claimInput(root, onKey, signal);
  // A cell that is run next must find the time that is shown.
  root.addEventListener("focusout", () => time.flush());
  // A canvas follows neither its size nor the theme by itself.
  const [resized, themed] = [new ResizeObserver(redraw), new MutationObserver(redraw)];
  for (const view of views) resized.observe(view.canvas);
  for (const marked of [el.ownerDocument.documentElement, el.ownerDocument.body]) {
    themed.observe(marked, { attributes: true });
  }
  el.append(root);
  showColours();
  showNode();
  signal.addEventListener("abort", () => {
    clock.pause();
    time.flush();
    cancelAnimationFrame(frame);
    resized.disconnect();
    themed.disconnect();
  });
}

export default widget(render);
