"""This module reviews whatever holds a line, a game included."""

from collections.abc import Collection

from ..advice.review import MAX_STATES, Review
from ..advice.reviewer import Reviewer
from ..jobs.progress import progress_bar, shows_progress
from ..model.arguments import whole_number
from ..model.board import Board
from ..model.tree import Node, copy_tree, path_to
from ..solver.players import DEFAULT_PLAYER, player_name
from .game import Game
from .lines import LineSource, as_line
from .past_games import end_node


def review(
    line: LineSource,
    *,
    max_states: int = MAX_STATES,
    progress: bool | None = None,
    player: str = DEFAULT_PLAYER,
) -> Review:
    """Go over a Game, or a Line such as one from `read_line`.

    The review has `summary`, `accuracy` and `mistakes`, and shows as a Stepper. That of a Game, or
    of a line from the records, includes the moves that were taken back.

    Args:
        max_states: the limit of each search. What it leaves open is reported as unknown.
        progress: whether a long review shows a progress bar. By default it does in a notebook or
            a terminal.
        player: the simulated player whose chances it goes by: "beginner", "club" or "expert".

    >>> review(fc.Line(617, "1a 2b 3c 5d")).losing_move is not None
    True
    """
    max_states, quiet = whole_number(max_states, "max_states", 1), not shows_progress(progress)
    end, hinted = as_played(line) if isinstance(line, Game) else (end_node(as_line(line)), ())
    reviewer = Reviewer(end, player_name(player), max_states, hinted=hinted)
    with progress_bar(
        total=len(end.line.moves), desc="Reviewing", delay=1, leave=False, disable=quiet
    ) as bar:
        found = reviewer.review(bar.update)
    if isinstance(line, Game) and not end.board.is_won:
        line.mark_assisted()
    return found


def as_played(game: Game) -> tuple[Node, Collection[Board]]:
    """Return the game's node in a copy of its tree, and the boards on which it had a hint."""
    with game.lock:
        return copy_tree(path_to(game.node)[0])[game.node], set(game.session.adviser.hinted)
