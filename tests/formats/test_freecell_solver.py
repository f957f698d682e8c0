"""The real fc-solve reads our boards, and we read all that it prints."""

import subprocess
from functools import cache
from itertools import product

import pytest

import freecell_widget as fc

from ..positions import NAMED

pytestmark = [pytest.mark.slow, pytest.mark.external]

GAMES = dict(zip(["freecell", "bakers_game", "eight_off", "seahaven"], NAMED, strict=True))
MIXES = [
    " ".join(filter(None, mix))
    for mix in product(["", "-p"], ["", "-t"], ["", "-m", "-sam"], ["", "-sn", "-snx"])
]


def printed(board, game, options):
    command = ["fc-solve", *options.split(), "--game", game, "-"]
    return subprocess.check_output(command, input=str(board), text=True)


@cache
def solution_in(game):
    deals = (fc.deal(number, rules=GAMES[game]) for number in range(2, 9))
    return next(line for deal in deals if (line := fc.solve(deal).solution))


@pytest.mark.parametrize("preset", ["", "-l lg"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("step", [0, 40])
def test_every_mix_of_options_is_read_as_the_same_win(game, preset, step):
    board = solution_in(game).boards[step]
    read = cache(lambda text: fc.read_line(text, board))  # Many mixes print the same text.
    stated = read(printed(board, game, f"{preset} -m"))
    assert stated.end.is_won
    for mix in MIXES:
        line = read(printed(board, game, f"{preset} {mix}"))
        assert line.end.is_won, mix
        # With neither boards nor counts, a move to an empty column may be read in another way.
        assert line == stated or mix.endswith("-m -sn"), mix


def test_it_reads_a_board_with_our_line_of_rules_after_an_empty_column():
    board = fc.Board(
        ["KC QC", "KD", "KH", "KS", *[""] * 4], foundations=(11, 12, 12, 12), rules=fc.BAKERS_GAME
    )
    assert fc.read_line(printed(board, "bakers_game", "-m"), board).end.is_won


@pytest.mark.parametrize("options", ["", "-t", "-p", "-p -t"])
@pytest.mark.parametrize("game", GAMES)
def test_a_printed_board_is_read(game, options):
    for board in solution_in(game).boards[:46:15]:
        first = printed(board, game, options).split("\n", 2)[2].split("=====")[0]
        assert fc.read_board(first, rules=board.rules) == board
