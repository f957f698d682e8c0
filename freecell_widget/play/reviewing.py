"""This module reviews whatever holds a line, a game included."""

from ..advice.review import MAX_STATES, Review, review_line
from ..jobs.progress import shows_progress
from ..model.arguments import whole_number
from .game import Game
from .lines import LineSource, as_line


def review(
    line: LineSource, *, max_states: int = MAX_STATES, progress: bool | None = None
) -> Review:
    """Go over a Game, or a Line such as one from `read_line`.

    The review has `losing_move`, `alternatives`, `notes` and `summary`, and shows as a Stepper.

    Args:
        max_states: the limit of each search. What it leaves open is reported as unknown.
        progress: whether a long review shows a progress bar. By default it does in a notebook or
            a terminal.

    >>> review(fc.Line(617, "1a 2b 3c 5d")).losing_move is not None
    True
    """
    from tqdm.auto import tqdm

    played, quiet = as_line(line), not shows_progress(progress)
    with tqdm(
        total=len(played.moves), desc="Reviewing", delay=1, leave=False, disable=quiet
    ) as bar:
        found = review_line(played, whole_number(max_states, "max_states", 1), bar.update)
    if isinstance(line, Game) and not line.board.is_won:
        line.mark_assisted()
    return found
