"""The rules exist twice. These tests hold the kernel's to the model's."""

import numpy as np
import pytest
from hypothesis import given, settings
from numba import njit

import freecell_widget as fc
from freecell_widget.solver import paths
from freecell_widget.solver.kernel import keys, moves, position
from freecell_widget.solver.kernel.memory import GAME, MAX_MOVES, POSITION
from freecell_widget.solver.kernel.position import BURIED, CARDS

from ..positions import boards, layout, lines


@njit
def children(games, board, listed, made):
    game = games[0]
    position.load(game, board)
    count = moves.list_moves(game, game.start, 13, listed)
    for index in range(count):
        position.copy(made[index], game.start)
        moves.make(game, made[index], np.int64(listed[index]))
    return count, position.playable(game.start)


@njit
def wander_and_repack(games, board, listed, pair, choices):
    game = games[0]
    position.load(game, board)
    position.copy(pair[0], game.start)
    position.settle(game, pair[0], 0)
    for choice in choices:
        count = moves.list_moves(game, pair[0], 13, listed)
        if count:
            moves.make(game, pair[0], np.int64(listed[choice % count]))
            position.settle(game, pair[0], 0)
    low, high = keys.pack(game, pair[0])
    keys.unpack(game, low, high, pair[1])


def bits(cards):
    return sum(1 << card for card in cards if card)


def from_model(board):
    return tuple(sorted(map(bits, board.columns))), bits(board.cells)


def from_kernel(game, record):
    words = record["columns"][: game["width"]].tolist()
    columns = (word & CARDS | int(game["cards"][word >> BURIED]) for word in words)
    return tuple(sorted(columns)), int(record["cells"])


@pytest.mark.slow
@settings(max_examples=400)
@given(boards)
def test_the_kernel_has_the_moves_of_the_model(board):
    games, made = np.zeros(1, GAME), np.zeros(MAX_MOVES, POSITION)
    count, playable = children(games, paths.encode(board), np.zeros(len(made), np.int32), made)
    legal = board.legal_moves()
    # The kernel leaves out moves that only swap columns or cells.
    expected = {from_model(board.play(m)) for m in legal if m.target != "h"} - {from_model(board)}
    assert {from_kernel(games[0], child) for child in made[:count]} == expected
    assert playable == bits(board.piles[m.source][-1] for m in legal if m.target == "h")


@settings(max_examples=400)
@given(boards)
def test_a_key_holds_the_whole_position(board):
    games, pair = np.zeros(1, GAME), np.zeros(2, POSITION)
    choices = np.random.default_rng(bits(board.columns[0])).integers(0, 1000, 60)
    listed = np.zeros(MAX_MOVES, np.int32)
    wander_and_repack(games, paths.encode(board), listed, pair, choices)
    before, after = ((sorted(p["columns"]), p["cells"], p["home"], p["tops"]) for p in pair)
    assert before == after


@pytest.mark.slow
@given(lines())
def test_every_goal_gives_a_line_that_replays_from_any_position(line):
    results = [fc.solve(line.end, goal=g, max_states=30_000) for g in ("fast", "short", "optimal")]
    assert len({result.verdict for result in results}) == 1
    for result in results:
        if result.verdict == "solved":
            assert fc.read_line(str(result.solution), line.end).end.is_won
            assert result.move_count == result.solution.move_count
    if results[0].solution:
        assert results[1].move_count <= results[0].move_count
        assert results[2].lower_bound <= min(result.solution.step_count for result in results)


def test_the_worked_example_of_the_bit_layout():
    board = layout("9D 2C 8S 7H")
    games = np.zeros(1, GAME)
    listed, made = np.zeros(MAX_MOVES, np.int32), np.zeros(MAX_MOVES, POSITION)
    children(games, paths.encode(board), listed, made)
    assert games[0]["start"]["columns"][0] == 5 << 56 | 1 << 31 | 1 << 26
    assert games[0]["reveal"][5] == 34 << 56 | 1 << 4
