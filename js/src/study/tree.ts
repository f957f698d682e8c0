/** A chapter's nodes are joined into a tree, so that stepping through it needs no kernel. */

import { moved } from "../board/piles";
import type { ChapterFrame, Piles, StudyNode } from "../shared/protocol";

export interface Branch extends StudyNode {
  before: Branch | undefined;
  variations: Branch[];
  piles?: Piles;
}

export class Tree {
  readonly nodes = new Map<number, Branch>();
  readonly root: Branch;

  constructor(readonly chapter: ChapterFrame) {
    for (const node of chapter.nodes) {
      const branch: Branch = { ...node, before: this.nodes.get(node.parent), variations: [] };
      branch.before?.variations.push(branch);
      this.nodes.set(node.id, branch);
    }
    this.root = this.nodes.get(chapter.id) as Branch;
    this.root.piles = chapter.piles;
  }
}

/** Return the nodes from the root down to this one. */
export function pathTo(node: Branch): Branch[] {
  const path: Branch[] = [];
  for (let at: Branch | undefined = node; at; at = at.before) path.push(at);
  return path.reverse();
}

export function pilesAt(node: Branch): Piles {
  if (!node.piles) for (const at of pathTo(node)) at.piles ??= moved(at.before?.piles ?? {}, at);
  return node.piles ?? {};
}

export function endOfLine(node: Branch): Branch {
  let end = node;
  while (end.variations[0]) end = end.variations[0];
  return end;
}

export const isMainLine = (node: Branch): boolean =>
  pathTo(node).every((at) => !at.before || at.before.variations[0] === at);

/** Return the next or the previous variation at the last fork on the way to a node. */
export function neighbour(node: Branch, step: 1 | -1): Branch | undefined {
  const fork = pathTo(node).findLast((at) => (at.before?.variations.length ?? 0) > 1);
  const choices = fork?.before?.variations ?? [];
  return fork && choices.at((choices.indexOf(fork) + step) % choices.length);
}
