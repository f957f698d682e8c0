/** The move tree is running text: moves and comments, with each variation set in. */

import { cardLabel, isRed } from "../board/piles";
import { h } from "../shared/dom";
import type { Part } from "../shared/view";
import { type Branch, pathTo, type Tree } from "./tree";
import type { StudyView } from "./view";

export function moveTree(view: StudyView): Part {
  const attributes = { class: "fc-list fc-move-tree", role: "group", "aria-label": "Moves" };
  const element = h("div", { ...attributes, tabindex: "0" });
  let drawn: { tree?: Tree; last?: Branch | undefined } = {};
  let pointed: HTMLElement | undefined;

  element.addEventListener("click", ({ target }) => {
    const id = (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
    if (id === undefined) return;
    view.focus(); // The chip may be drawn anew, which would hand the keys to the notebook.
    view.goTo(() => view.tree.nodes.get(Number(id)));
  });

  function add(holder: ParentNode, node: Branch): void {
    holder.append(moveChip(node));
    if (node.comment) holder.append(h("p", { "data-node": String(node.id) }, node.comment));
  }

  function addLine(holder: ParentNode, first: Branch): void {
    for (let node: Branch | undefined = first; node; node = node.variations[0]) {
      add(holder, node);
      for (const other of node === first ? [] : (node.before?.variations.slice(1) ?? [])) {
        const variation = h("div", { class: "fc-variation" });
        addLine(variation, other);
        holder.append(variation);
      }
    }
  }

  function update(): void {
    // In practice only the moves so far are shown.
    const last = view.frame?.practice ? view.node : undefined;
    if (drawn.tree !== view.tree || drawn.last !== last) {
      drawn = { tree: view.tree, last };
      const content = document.createDocumentFragment();
      if (last) for (const node of pathTo(last)) add(content, node);
      else addLine(content, view.tree.root);
      pointed?.removeAttribute("aria-current");
      pointed = undefined;
      patch(element, content);
    }
    const chip = element.querySelector<HTMLElement>(`button[data-node="${view.node.id}"]`);
    if (chip === pointed || !chip) return;
    pointed?.removeAttribute("aria-current");
    pointed = chip;
    chip.setAttribute("aria-current", "true");
    // scrollIntoView would scroll the notebook too.
    const top = chip.offsetTop - element.scrollTop;
    if (top < 0 || top > element.clientHeight * 0.6)
      element.scrollTop = chip.offsetTop - element.clientHeight / 3;
  }

  return { element, update };
}

/** Give `shown` the children of `wanted`. What is the same stays, since layout is the slow part. */
function patch(shown: Element, wanted: ParentNode): void {
  const [old, fresh] = [[...shown.children], [...wanted.children]];
  let first = 0;
  while (old[first]?.isEqualNode(fresh[first] ?? null)) first++;
  while (
    Math.min(old.length, fresh.length) > first &&
    old.at(-1)?.isEqualNode(fresh.at(-1) ?? null)
  ) {
    old.pop();
    fresh.pop();
  }
  const [gone, added, next] = [old.slice(first), fresh.slice(first), shown.children[old.length]];
  const pair = [...gone, ...added];
  if (gone.length === 1 && added.length === 1 && pair.every((e) => e.matches(".fc-variation"))) {
    patch(...(pair as [Element, Element]));
    return;
  }
  for (const element of gone) element.remove();
  for (const element of added) shown.insertBefore(element, next ?? null);
}

function moveChip(node: Branch): HTMLElement {
  const chip = h("button", {
    type: "button",
    tabindex: "-1",
    "data-node": String(node.id),
    "data-to": node.to,
  });
  if (!node.before) chip.append(h("b", {}, "Start"));
  else {
    const card = h("b", { class: isRed(node.card) ? "fc-red" : "" }, cardLabel(node.card));
    if (node.to === "h") chip.append(card, h("span", { title: node.notation }, "↑"));
    else chip.append(h("small", {}, `${node.number}.`), card, h("span", {}, node.notation));
  }
  if (node.mark) chip.append(h("i", { "data-mark": node.mark }, node.mark));
  return chip;
}
