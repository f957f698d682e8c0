"""The rules exist twice. These tests hold the kernel's to the model's."""

import numpy as np
import pytest
from hypothesis import given, settings
from numba import njit

import freecell_widget as fc
from freecell_widget.solver import paths
from freecell_widget.solver.kernel import dealing, keys, moves, position, score
from freecell_widget.solver.kernel.jit import copy
from freecell_widget.solver.kernel.memory import GAME, MAX_MOVES, PARTS, POSITION
from freecell_widget.solver.kernel.position import BURIED, CARDS
from freecell_widget.solver.weights import tuned

from ..positions import boards, layout, lines
from .same_in_both import RULES


@njit
def children(games, board, listed, made):
    game = games[0]
    position.load(game, board)
    count = moves.list_moves(game, game.start, 13, listed)
    for index in range(count):
        copy(made[index], game.start)
        moves.make(game, made[index], np.int64(listed[index]))
    return count, position.playable(game.start)


@njit
def wander_and_repack(games, board, listed, pair, choices):
    game = games[0]
    position.load(game, board)
    copy(pair[0], game.start)
    position.settle(game, pair[0], 0)
    for choice in choices:
        count = moves.list_moves(game, pair[0], 13, listed)
        if count:
            moves.make(game, pair[0], np.int64(listed[choice % count]))
            position.settle(game, pair[0], 0)
    low, high = keys.pack(game, pair[0])
    keys.unpack(game, low, high, pair[1])


@njit
def scores_both_ways(games, weights, board, listed, pair, parts):
    game, w, before, after = games[0], weights[0], pair[0], pair[1]
    position.load(game, board)
    score.prepare(game, w)
    copy(before, game.start)
    found = []
    for turn in range(30):
        position.settle(game, before, CARDS)
        score.split(game, w, before, parts[0])
        count = moves.list_moves(game, before, 13, listed)
        for index in range(count):
            move = np.int64(listed[(index + turn) % count])
            copy(after, before)
            moves.make(game, after, move)
            quick, heads = score.score_after(game, w, before, parts[0], move)
            full = score.UNSETTLED if position.playable(after) else score.score(game, w, after)
            found.append((quick - full, heads ^ score.heads_of(game, after)))
            again = score.rescore(game, w, before, parts[0], after)
            found.append((again - score.score(game, w, after), 0))
        if count:
            copy(before, after)
    return found


@njit
def shuffle(number, board):
    dealing.shuffle(number, board, np.zeros(52, np.int32))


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


@pytest.mark.slow
@settings(max_examples=200)
@given(boards)
def test_the_score_after_a_move_is_that_of_the_position_that_it_makes(board):
    arrays = np.zeros(MAX_MOVES, np.int32), np.zeros(2, POSITION), np.zeros(1, PARTS)
    weights = tuned("short", board.rules.by_suit)
    assert set(scores_both_ways(np.zeros(1, GAME), weights, paths.encode(board), *arrays)) <= {
        (0, 0)
    }


@pytest.mark.parametrize(
    "rules", [*RULES, fc.Rules(columns=10, cells=10, ranks=1, dealt_cells="ma")]
)
def test_the_kernel_deals_as_the_model_does(rules):
    for number in (1, 617, 2**31 - 1, 2**31, 3_000_000_001, 2**32 - 1, 2**32, 2**33 - 1):
        dealt = paths.encode(fc.deal(number, rules=rules))
        board = np.frombuffer(bytearray(paths.header(rules).ljust(len(dealt))), np.uint8)
        shuffle(number, board)
        columns = len(dealt) - len(rules.dealt_cells) - 1
        assert bytes(board[:columns]) == dealt[:columns]
        assert sorted(board[columns:]) == sorted(dealt[columns:])


def test_a_number_a_board_and_a_survey_get_the_same_search():
    numbers = [*range(11_950, 12_000), 2**31, 2**33 - 1]
    for rules, limit in [(fc.FREECELL, 10**6), (fc.FREECELL, 500), (fc.SEAHAVEN, 10**6)]:
        rows = fc.survey(numbers, rules=rules, max_states=limit, workers=1).itertuples()
        for number, row in zip(numbers, rows, strict=True):
            board = fc.deal(number, rules=rules)
            for start in (board, number) if rules == fc.FREECELL else (board,):
                result = fc.solve(start, goal="fast", max_states=limit)
                assert (result.board, result.verdict) == (board, row.verdict)
                assert (result.stats.expanded, result.stats.stored) == (row.expanded, row.stored)
                assert not result.solution or result.solution.move_count == row.moves


def test_a_limit_that_the_beam_cannot_finish_in_still_gives_a_short_line():
    assert fc.solve(1, max_states=10_000).move_count <= fc.solve(1).move_count + 3
