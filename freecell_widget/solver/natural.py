"""A natural line keeps cells free, stays with a column, and passes forgiving positions."""

from itertools import pairwise

from ..model.board import Board
from ..model.line import Line, trusted_line, turns
from ..model.rules import COLUMN_NAMES, HOME
from .budget import Budget
from .chance import chance_of
from .lookahead import Style, play
from .macro_moves import Path
from .paths import decode, encode
from .short import shorten
from .weights import tuned

WIDTH = 80  # This is the width at effort 1.
MAX_WIDTH = 400  # A game is one call of the kernel, which must stay short enough to cancel.
# Each try has the weights of a search, and the costs of crowding the cells and of switching.
TRIES = (("dive", 600, 100), ("beam", 1_500, 200))
# A line is chosen by its moves, with these extras, in moves, for its habits.
CROWDED_MOVE, SWITCH, CERTAIN_LOSS = 1.0, 0.3, 12
SAMPLES = (4, 9)  # The win chance is taken after this many moves.
LONGEST_TRY = 8


def natural_line(start: Board, budget: Budget, known: Path, effort: float) -> Line:
    """Return the most natural win that is found. If none is, shorten the known one."""
    board, by_suit, lines = encode(start), start.rules.by_suit, []
    width = min(max(round(WIDTH * effort), 1), MAX_WIDTH)
    for search, crowding, switching in TRIES:
        style = Style(width, crowding=crowding, switching=switching)
        if budget.is_spent("Looking for a natural line") or not _fits(style, budget):
            break
        games = play(board, tuned(search, by_suit), style)
        stored = int((games.trail["parent"] | games.trail["card"]).astype(bool).sum())
        budget.charge(stored, stored, style.nbytes)
        if games.outcomes["won"][0]:
            lines.append(decode(start, games.path()))
    if not lines:
        return decode(start, shorten(board, by_suit, budget, known, effort, None))
    return lines[0] if len(set(lines)) == 1 else min(lines, key=_awkwardness)


def best_try(start: Board) -> Line:
    """Return the first moves of the line that gets furthest in a lost position."""
    games = play(encode(start), tuned("dive", start.rules.by_suit), Style(WIDTH, switching=100))
    played, left = [], LONGEST_TRY
    for _, move, after in turns(decode(start, games.path())):
        if (left := left - (move.target != HOME)) < 0:
            break
        played.append((move, after))
    return trusted_line(start, played)


def crowded_moves(line: Line) -> int:
    """Count the moves that leave at most one cell free, once their cards have gone home."""
    return sum(board.free_cells <= 1 < board.rules.cells for board in _positions(line))


def _fits(style: Style, budget: Budget) -> bool:
    if style.most_states > budget.states_left:
        budget.reached = "max_states"
    elif style.nbytes > budget.limits.memory:
        budget.reached = "memory"
    return budget.reached is None


def _positions(line: Line) -> list[Board]:
    """Return the position before each counted move but the first."""
    return [board for board, move, _ in turns(line) if move.target != HOME][1:]


def _awkwardness(line: Line) -> float:
    sources = [m.source for m in line.moves if m.target != HOME and m.source in COLUMN_NAMES]
    switches = sum(one != other for one, other in pairwise(sources))
    positions = _positions(line)
    risk = sum(1 - chance_of(positions[at - 1]).value for at in SAMPLES if at <= len(positions))
    return (
        line.move_count
        + CROWDED_MOVE * crowded_moves(line)
        + SWITCH * switches
        + CERTAIN_LOSS * risk / len(SAMPLES)
    )
