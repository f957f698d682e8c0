"""These are the textbooks' forms of search.

Each calls `note(state, g, parent)` with what its own tables say, just before it expands a state.
"""

import heapq
import math
from collections import defaultdict, deque
from functools import partial
from itertools import count, pairwise
from types import SimpleNamespace

import freecell_widget as fc


def successors(problem, state):
    return [(action, problem.result(state, action)) for action in problem.actions(state)]


def walk_back(came_from, state):
    plan = []
    while came_from.get(state):
        state, action = came_from[state]
        plan.append(action)
    return plan[::-1]


def jumpy(state):
    """This is admissible, but not consistent."""
    return fc.heuristics.blockers(state) if sum(map(len, state.columns[::2])) % 3 else 0


def astar_f(g, h):
    return g + h


def greedy_f(g, h):
    return h


def uniform_f(g, h):
    return g


def aima(problem, note, f=astar_f):
    def expand(node):
        for action in problem.actions(node.state):
            state = problem.result(node.state, action)
            yield SimpleNamespace(state=state, parent=node, action=action, g=node.g + 1)

    node, order = SimpleNamespace(state=problem.initial, parent=None, action=None, g=0), count()
    frontier, reached = [(0, next(order), node)], {node.state: node}
    while frontier:
        node = heapq.heappop(frontier)[-1]
        if problem.is_goal(node.state):
            return node
        note(node.state, node.g, node.parent and node.parent.state)
        for child in expand(node):
            if child.state not in reached or child.g < reached[child.state].g:
                reached[child.state] = child
                heapq.heappush(frontier, (f(child.g, problem.h(child)), -next(order), child))
    return None


def red_blob(problem, note, f=astar_f, updates=True):
    frontier, came_from, cost_so_far = [(0, problem.initial)], {}, {problem.initial: 0}
    while frontier:
        current = heapq.heappop(frontier)[1]
        if problem.is_goal(current):
            return walk_back(came_from, current)
        note(current, cost_so_far[current], came_from.get(current, [None])[0])
        for action, child in successors(problem, current):
            cost = cost_so_far[current] + 1
            if child not in cost_so_far or (updates and cost < cost_so_far[child]):
                cost_so_far[child], came_from[child] = cost, (current, action)
                heapq.heappush(frontier, (f(cost, problem.h(child)), child))
    return None


def open_list(problem, note, f=astar_f, h=None, ties=False):
    """The list keeps its first state for a position. A closed one is reopened if need be."""
    h, start = h or problem.h, problem.initial
    waiting, came_from, g = {start: 0}, {}, {start: 0}
    while waiting:
        current = min(reversed(waiting), key=waiting.get)
        del waiting[current]
        if problem.is_goal(current):
            return walk_back(came_from, current)
        note(current, g[current], came_from.get(current, [None])[0])
        for action in problem.actions(current):
            child = problem.result(current, action)
            if g[current] + 1 < g.get(child, math.inf) + (ties and child in waiting):
                came_from[child], g[child] = (current, action), g[current] + 1
                waiting[child] = f(g[child], h(child))
    return None


def table_of_records(problem, note, key=lambda state: state):
    """The records are in an attribute, under keys of the student's own."""
    start, tables = problem.initial, SimpleNamespace()
    tables.records, waiting = {key(start): {"g": 0, "from": None}}, {start: 0}
    while waiting:
        current = min(reversed(waiting), key=waiting.get)
        del waiting[current]
        if problem.is_goal(current):
            break
        g, way = tables.records[key(current)].values()
        note(current, g, way and way[0])
        for action, child in successors(problem, current):
            if g + 1 < tables.records.get(key(child), {"g": math.inf})["g"]:
                tables.records[key(child)] = {"g": g + 1, "from": (current, action)}
                waiting[child] = g + 1 + problem.h(child)


def tables_by_text(problem, note):
    """No table has a state in it, so the parents are looked up for the test alone."""
    start, states = problem.initial, []
    g, came_from, waiting = {str(start): 0}, {}, [(0, start)]
    while waiting:
        current = waiting.pop(min(range(len(waiting)), key=lambda at: waiting[at][0]))[1]
        if problem.is_goal(current):
            return
        text = str(current)
        note(current, g[text], states[came_from[text]] if text in came_from else None)
        states.append(current)
        for action in problem.actions(current):
            child = problem.result(current, action)
            if g[text] + 1 < g.get(str(child), math.inf):
                g[str(child)], came_from[str(child)] = g[text] + 1, len(states) - 1
                old = [entry for entry in waiting if entry[1] == child]
                waiting = [entry for entry in waiting if entry[1] != child]
                waiting.append((g[text] + 1 + problem.h(child), old[0][1] if old else child))


def wikipedia(problem, note):
    """`came_from` has only states, so the actions are found again at the end."""
    start, came_from = problem.initial, {}
    open_set, g_score, f_score = {start}, defaultdict(lambda: math.inf), {start: 0}
    g_score[start] = 0
    while open_set:
        current = min(open_set, key=lambda state: (f_score[state], -g_score[state]))
        if problem.is_goal(current):
            path = [current]
            while path[0] in came_from:
                path.insert(0, came_from[path[0]])
            plan = []
            for state, following in pairwise(path):
                note(state, g_score[state], came_from.get(state))
                plan += [a for a, child in successors(problem, state) if child == following][:1]
            return plan
        open_set.remove(current)
        note(current, g_score[current], came_from.get(current))
        for _, child in successors(problem, current):
            if g_score[current] + 1 < g_score[child]:
                came_from[child], g_score[child] = current, g_score[current] + 1
                f_score[child] = g_score[child] + problem.h(child)
                open_set.add(child)
    return None


def lazy_deletion(problem, note):
    frontier, came_from, order = [(0, 0, 0, problem.initial, None)], {}, count()
    while frontier:
        _, _, g, state, way = heapq.heappop(frontier)
        if state in came_from:
            continue
        came_from[state] = way
        if problem.is_goal(state):
            return walk_back(came_from, state)
        note(state, g, way and way[0])
        for action, child in successors(problem, state):
            entry = g + 1 + problem.h(child), -next(order), g + 1, child, (state, action)
            heapq.heappush(frontier, entry)
    return None


class Node:
    def __init__(self, state):
        self.state, self.parent, self.action, self.g, self.f = state, None, None, math.inf, 0

    def __lt__(self, other):
        return (self.f, -self.g) < (other.f, -other.g)


def decrease_key(problem, note):
    """A waiting node is changed in place."""
    root = Node(problem.initial)
    root.g, frontier, nodes = 0, [root], {root.state: root}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node
        note(node.state, node.g, node.parent and node.parent.state)
        for action, state in successors(problem, node.state):
            child = nodes.setdefault(state, Node(state))
            if node.g + 1 < child.g:
                is_new, child.g, child.parent, child.action = not child.f, node.g + 1, node, action
                child.f = child.g + problem.h(state)
                heapq.heappush(frontier, child) if is_new else heapq.heapify(frontier)
    return None


def list_of_dicts(problem, note):
    """There is no table at all. The open list is searched, and its nodes are changed in place."""
    waiting, closed = [{"state": problem.initial, "parent": None, "plan": [], "f": 0}], set()
    while waiting:
        node = waiting.pop(min(reversed(range(len(waiting))), key=lambda at: waiting[at]["f"]))
        if problem.is_goal(node["state"]):
            return node["plan"]
        closed.add(node["state"])
        note(node["state"], len(node["plan"]), node["parent"] and node["parent"]["state"])
        for action, state in successors(problem, node["state"]):
            plan = [*node["plan"], action]
            way = {"parent": node, "plan": plan, "f": len(plan) + problem.h(state)}
            old = next((other for other in waiting if other["state"] == state), None)
            if old is None and state not in closed:
                waiting.append({"state": state, **way})
            elif old and len(plan) < len(old["plan"]):
                old.update(way)
    return None


class PathTable:
    """A class whose attributes are the tables, with whole plans in place of parents."""

    def __init__(self, problem, note):
        self.problem, self.note = problem, note
        self.waiting, self.plans, self.parents = {problem.initial: 0}, {problem.initial: []}, {}

    def run(self):
        while self.waiting:
            state = min(reversed(self.waiting), key=self.waiting.get)
            del self.waiting[state]
            if self.problem.is_goal(state):
                return self.plans[state]
            self.expand(state)
        return None

    def expand(self, state):
        self.note(state, len(self.plans[state]), self.parents.get(str(state)))
        for action, child in successors(self.problem, state):
            plan = [*self.plans[state], action]
            if child not in self.plans or len(plan) < len(self.plans[child]):
                self.plans[child], self.waiting[child] = plan, len(plan) + self.problem.h(child)
                self.parents[str(child)] = state  # This is only for the test, and hidden by `str`.


def paths_on_the_queue(problem, note, f=astar_f):
    frontier, best, order = [(0, 0, problem.initial, [], None)], {problem.initial: 0}, count()
    while frontier:
        _, _, state, plan, parent = heapq.heappop(frontier)
        if problem.is_goal(state):
            return plan
        note(state, len(plan), parent)
        for action, child in successors(problem, state):
            if (g := len(plan) + 1) < best.get(child, math.inf):
                best[child], priority = g, f(g, problem.h(child))
                heapq.heappush(frontier, (priority, next(order), child, [*plan, action], state))
    return None


def heap_and_plans(problem, note):
    """Old entries stay on the heap, and are expanded again with the plan that the table has."""
    frontier, plans, parents = [(0, 0, problem.initial)], {problem.initial: []}, {}
    order = count()
    while frontier:
        if problem.is_goal(state := heapq.heappop(frontier)[-1]):
            return plans[state]
        note(state, len(plans[state]), parents.get(str(state)))
        for action, child in successors(problem, state):
            if child not in plans or len(plans[state]) + 1 < len(plans[child]):
                plans[child], parents[str(child)] = [*plans[state], action], state
                heapq.heappush(frontier, (len(plans[child]) + problem.h(child), next(order), child))
    return None


def breadth_first(problem, note, early=False, take=deque.popleft):
    frontier, came_from = deque([problem.initial]), {problem.initial: None}
    while frontier:
        if problem.is_goal(state := take(frontier)):
            return walk_back(came_from, state)
        note(state, len(walk_back(came_from, state)), (came_from[state] or [None])[0])
        for action in problem.actions(state):
            if (child := problem.result(state, action)) not in came_from:
                came_from[child] = state, action
                if early and problem.is_goal(child):
                    return walk_back(came_from, child)
                frontier.append(child)
    return None


def stack_marked_late(problem, note):
    stack, came_from, done = [problem.initial], {}, set()
    while stack:
        if problem.is_goal(state := stack.pop()):
            return walk_back(came_from, state)
        if state not in done:
            done.add(state)
            note(state, len(walk_back(came_from, state)), came_from.get(state, [None])[0])
            for action, child in reversed(successors(problem, state)):
                if child not in done:
                    came_from[child] = state, action
                    stack.append(child)
    return None


def deepening(problem, note, f=astar_f, bounds=range(99)):
    def visit(state, parent, g, depths, bound):
        if problem.is_goal(state):
            return []
        note(state, g, parent)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if f(g + 1, problem.h(child)) <= bound and g + 1 < depths.get(child, math.inf):
                depths[child] = g + 1 if bound < math.inf else 0
                if (rest := visit(child, state, g + 1, depths, bound)) is not None:
                    return [action, *rest]
        return None

    plans = (visit(problem.initial, None, 0, {problem.initial: 0}, bound) for bound in bounds)
    return next((plan for plan in plans if plan is not None), None)


FORMS = {
    "AIMA A*": aima,
    "AIMA greedy": partial(aima, f=greedy_f),
    "AIMA uniform cost": partial(aima, f=uniform_f),
    "Red Blob A*": red_blob,
    "Red Blob Dijkstra": partial(red_blob, f=uniform_f),
    "Red Blob greedy": partial(red_blob, f=greedy_f, updates=False),
    "Red Blob greedy, updating": partial(red_blob, f=greedy_f),
    "open list": open_list,
    "open list, ties replace": partial(open_list, ties=True),
    "open list, weighted": partial(open_list, f=lambda g, h: g + 3 * h),
    "open list, inconsistent h": partial(open_list, h=jumpy),
    "table of records": table_of_records,
    "table of records, by text": partial(table_of_records, key=str),
    "tables by text": tables_by_text,
    "Wikipedia": wikipedia,
    "lazy deletion": lazy_deletion,
    "decrease-key": decrease_key,
    "list of dictionaries": list_of_dicts,
    "table of paths": lambda problem, note: PathTable(problem, note).run(),
    "heap and table of paths": heap_and_plans,
    "paths on the queue": paths_on_the_queue,
    "paths on the queue, greedy": partial(paths_on_the_queue, f=greedy_f),
    "BFS, late test": breadth_first,
    "BFS, early test": partial(breadth_first, early=True),
    "DFS by stack": partial(breadth_first, take=deque.pop),
    "DFS by stack, marked late": stack_marked_late,
    "DFS, recursive": partial(deepening, bounds=[math.inf]),
    "iterative deepening": partial(deepening, f=uniform_f),
    "IDA*": deepening,
}
