import { expect, test } from "vitest";
import type { StudyNode } from "../shared/protocol";
import { type Branch, endOfLine, isMainLine, neighbour, pilesAt, Tree } from "./tree";

const blank = { notation: "", number: 0, comment: "", mark: "", arrows: [], highlight: [] };
const node = (id: number, parent: number, card: string, to: string): StudyNode => ({
  ...blank,
  id,
  parent,
  card,
  to,
});
const treeOf = (nodes: StudyNode[]) =>
  new Tree({
    id: 0,
    title: "",
    start: "",
    piles: { 1: ["KS", "2H"], a: [], b: [] },
    nodes: [node(0, -1, "", ""), ...nodes],
  });

test("the arrow keys go round the variations of the last fork", () => {
  const tree = treeOf([node(1, 0, "2H", "a"), node(2, 1, "KS", "b"), node(3, 0, "2H", "b")]);
  const [main, other] = [endOfLine(tree.root), tree.nodes.get(3) as Branch];
  expect([
    main.id,
    neighbour(main, 1)?.id,
    neighbour(main, -1)?.id,
    neighbour(other, 1)?.id,
  ]).toEqual([2, 3, 3, 1]);
  expect([isMainLine(main), isMainLine(other), neighbour(tree.root, 1)]).toEqual([
    true,
    false,
    undefined,
  ]);
  expect(pilesAt(other)).toEqual({ 1: ["KS"], a: [], b: ["2H"] });
});

test("a line of 20,000 moves needs no recursion", () => {
  const moves = Array.from({ length: 20_000 }, (_, at) =>
    node(at + 1, at, "2H", "ab".charAt(at % 2)),
  );
  expect(pilesAt(endOfLine(treeOf(moves).root)).b).toEqual(["2H"]);
});
