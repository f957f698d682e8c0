"""These are the classic searches. Each takes a problem and returns a list of actions, or None.

They use nothing of the problem but `initial`, `actions`, `result`, `goal_test` and `h`. They also
call `drop`, which changes nothing in a search: it tells the trace that a state no longer waits.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..model.board import Board
from ..model.move import Move
from .problem import Problem

Plan = list[Move] | None


@dataclass(slots=True)
class Node:
    state: Board
    parent: Node | None = None
    action: Move | None = None
    g: int = 0


def expand(problem: Problem, node: Node) -> Iterator[Node]:
    for action in problem.actions(node.state):
        yield Node(problem.result(node.state, action), node, action, node.g + 1)


def plan(node: Node) -> Plan:
    actions = []
    while node.parent and node.action:
        actions.append(node.action)
        node = node.parent
    return actions[::-1]


def bfs(problem: Problem, *, newest_first: bool = False) -> Plan:
    """Breadth-first search expands the oldest node. The first win found is a shortest one."""
    frontier, reached = deque([Node(problem.initial)]), {problem.initial}
    while frontier:
        children = []
        for child in expand(problem, frontier.pop() if newest_first else frontier.popleft()):
            if problem.goal_test(child.state):
                return plan(child)
            if child.state not in reached:
                reached.add(child.state)
                children.append(child)
            else:
                problem.drop(child.state)
        frontier += reversed(children) if newest_first else children
    return None


def dfs(problem: Problem) -> Plan:
    """Depth-first search expands the newest node. Its wins can be very long."""
    return bfs(problem, newest_first=True)


def best_first(problem: Problem, f: Callable[[Node], float], *, reopen: bool = True) -> Plan:
    """Expand the node of least f. Of equals, the deepest goes first, and then the oldest."""
    root, order = Node(problem.initial), itertools.count()
    frontier, best = [(f(root), 0, next(order), root)], {root.state: 0}
    while frontier:
        node = heapq.heappop(frontier)[-1]
        if problem.goal_test(node.state):
            return plan(node)
        if node.g > best[node.state]:  # A cheaper way here was found while this one waited.
            problem.drop(node.state)
            continue
        for child in expand(problem, node):
            known = best.get(child.state)
            if known is None or (reopen and child.g < known):
                best[child.state] = child.g
                heapq.heappush(frontier, (f(child), -child.g, next(order), child))
            else:
                problem.drop(child.state)
    return None


def ucs(problem: Problem) -> Plan:
    """Uniform-cost search uses f = g."""
    return best_first(problem, lambda node: node.g)


def greedy(problem: Problem) -> Plan:
    """Greedy best-first search uses f = h."""
    return best_first(problem, lambda node: problem.h(node.state), reopen=False)


def astar(problem: Problem, weight: float = 1) -> Plan:
    """A* uses f = g + weight × h. With weight 1 and an admissible h, its win is a shortest one."""
    return best_first(problem, lambda node: node.g + weight * problem.h(node.state))


def idastar(problem: Problem) -> Plan:
    """Iterative-deepening A* goes depth-first under a rising bound on f, and keeps only the
    path.
    """
    root = Node(problem.initial)
    bound = problem.h(root.state)
    while bound < math.inf:
        path, branches, cut_off = {root.state: root}, [expand(problem, root)], math.inf
        while branches:
            child = next(branches[-1], None)
            if child is None:
                branches.pop()
                path.popitem()
            elif child.state in path:
                problem.drop(child.state)
            elif (f := child.g + problem.h(child.state)) > bound:
                cut_off = min(cut_off, f)
                problem.drop(child.state)
            elif problem.goal_test(child.state):
                return plan(child)
            else:
                path[child.state] = child
                branches.append(expand(problem, child))
        bound = cut_off
    return None


def beam(problem: Problem, width: int = 20) -> Plan:
    """Beam search keeps only the `width` nodes of least h at each depth. It can miss wins."""
    level, reached = [Node(problem.initial)], {problem.initial}
    while level:
        children: dict[Board, Node] = {}
        for node in level:
            for child in expand(problem, node):
                if child.state in reached or child.state in children:
                    problem.drop(child.state)
                else:
                    children[child.state] = child
        for child in children.values():
            if problem.goal_test(child.state):
                return plan(child)
        level = heapq.nsmallest(width, children.values(), key=lambda node: problem.h(node.state))
        reached.update(node.state for node in level)
        for state in children.keys() - reached:
            problem.drop(state)
    return None
