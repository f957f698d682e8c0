"""These searches are written in the styles that students use."""

import heapq
import itertools
import random
from types import SimpleNamespace


def hill_climbing(problem):
    state, plan, seen = problem.initial, [], {problem.initial}
    while not problem.goal_test(state):
        options = [(problem.result(state, action), action) for action in problem.actions(state)]
        options = [option for option in options if option[0] not in seen]
        if not options:
            return None
        state, action = min(options, key=lambda option: problem.h(option[0]))
        plan.append(action)
        seen.add(state)
    return plan


def closed_set_astar(problem):
    """Of equals, the newest goes first, so a state is often expanded from its second parent."""
    order, closed = itertools.count(0, -1), set()
    frontier = [(0, 1, SimpleNamespace(state=problem.initial, parent=None, action=None, g=0))]
    while frontier:
        node = heapq.heappop(frontier)[-1]
        if problem.goal_test(node.state):
            return node
        if node.state not in closed:
            closed.add(node.state)
            for action in problem.actions(node.state):
                state = problem.result(node.state, action)
                child = SimpleNamespace(state=state, parent=node, action=action, g=node.g + 1)
                heapq.heappush(frontier, (child.g + problem.h(child), next(order), child))
    return None


def came_from_astar(problem):
    """The paths are kept apart from the states, and a tie replaces the parent."""
    frontier, cost, came_from, done = [(0, problem.initial)], {problem.initial: 0}, {}, set()
    while frontier:
        state = heapq.heappop(frontier)[1]
        if problem.goal_test(state):
            plan = []
            while state in came_from:
                state, action = came_from[state]
                plan.append(action)
            return plan[::-1]
        for action in () if state in done else problem.actions(state):
            child = problem.result(state, action)
            if child not in done and cost[state] + 1 <= cost.get(child, 999):
                cost[child], came_from[child] = cost[state] + 1, (state, action)
                heapq.heappush(frontier, (cost[child] + problem.h(child), child))
        done.add(state)
    return None


def recursive_dfs(problem):
    def visit(state, seen):
        if problem.goal_test(state):
            return []
        for action in problem.actions(state):
            if (child := problem.result(state, action)) not in seen:
                seen.add(child)
                if (rest := visit(child, seen)) is not None:
                    return [action, *rest]
        return None

    return visit(problem.initial, {problem.initial})


def random_restarts(problem):
    """A walk may come back to a position, and each walk begins at the start."""
    rng = random.Random(1)
    while True:
        state, plan = problem.initial, []
        while len(plan) < 150 and (actions := problem.actions(state)):
            plan.append(actions[0] if actions[0].target == "h" else rng.choice(actions))
            state = problem.result(state, plan[-1])
            if problem.goal_test(state):
                return plan


STYLES = [hill_climbing, closed_set_astar, came_from_astar, recursive_dfs, random_restarts]
