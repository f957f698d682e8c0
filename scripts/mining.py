"""The scripts that find puzzles and lessons both try goals on random positions."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import freecell_widget as fc
from freecell_widget.advice.verdicts import QUICK_STATES, Judge, distinct_moves
from freecell_widget.course.goal_search import GoalSearch, TooManyPositionsError
from freecell_widget.course.goals import Goal
from freecell_widget.model.cards import DECK
from freecell_widget.model.line import moves_home, turns

MOST_PLANS = 3  # Ways that differ only in the order of their moves are one plan.


class Problem(NamedTuple):
    """`ways` are all the shortest ways to the goal. After the first, a win is proved."""

    goal: Goal
    ways: list[fc.Line]


def random_position(
    rng: random.Random, rules: fc.Rules, home: list[int], free: int, spaces: int
) -> fc.Board:
    """Lay out the cards that are not home, with some runs, as a game under way has them."""
    cards = [card for card in DECK[: 4 * rules.ranks] if card.rank > home[card % 4]]
    rng.shuffle(cards)
    cells = [cards.pop() for _ in range(rules.cells - free)]
    columns = [[cards.pop()] for _ in range(rules.columns - spaces)]
    for column in columns * 5:
        if cards and rng.random() < len(cards) / 45:
            column.append(cards.pop())
    while cards:
        column = rng.choice(columns)
        guests = [card for card in cards if rules.builds(card, column[-1])]
        if guests or len(column) < 6 or rng.random() < 0.01:
            cards.remove(card := rng.choice(guests or cards))
            column.append(card)
    columns += [[] for _ in range(spaces)]
    rng.shuffle(columns)
    board = fc.Board(columns, cells=cells, foundations=home, rules=rules)
    return [board, *(after for _, after in moves_home(board))][-1]


def goals_at(board: fc.Board) -> list[Goal]:
    goals = [Goal.of("home", board, [card]) for card in board.next_cards if board.depth(card)]
    if board.free_cells:  # Whatever is parked must then come out again.
        goals += [replace(goal, cells=board.free_cells) for goal in goals]
    if board.free_cells <= min(board.rules.cells - 2, 1):
        goals.append(Goal.of("cells", board, cells=board.free_cells + 2))
    goals += [Goal.of("empty", board)] * (board.empty_columns == 0)
    return goals + [Goal.of("win", board)] * (0 < board.cards_left <= 30)


def solve_goal(
    board: fc.Board,
    goal: Goal,
    most: int,
    is_wanted: Callable[[fc.Line], object],
    positions: int = 60,
) -> Problem | None:
    """Return the shortest ways, if they are soon found, are few, and are all wanted."""
    with suppress(TooManyPositionsError):
        shortest = GoalSearch(goal, positions=positions).shortest_way(board, most)
        if shortest is None or not is_wanted(shortest):
            return None
        search = GoalSearch(goal, positions=3 * positions, plans=MOST_PLANS)
        ways = sorted(search.all_ways(board, shortest.move_count), key=lambda way: len(way.moves))
        if all(map(is_wanted, ways)) and Judge(QUICK_STATES)(ways[0].end) == "solved":
            return Problem(goal, ways)
    return None


def spoiling_moves(problem: Problem) -> list[fc.Move]:
    """Return the first moves after which the goal cannot be met in time."""
    way, search = problem.ways[0], GoalSearch(problem.goal)
    return [
        move
        for move, after in distinct_moves(way.start).items()
        if not search.one_way(after, way.move_count - (move.target != "h"))
    ]


def only_parks(way: fc.Line) -> bool:
    """Return whether a way needs no thought: it only moves cards to cells and empty columns."""
    return all(move.target == "h" or not board.piles[move.target] for board, move, _ in turns(way))
