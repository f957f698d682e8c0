"""This module makes a study of whatever holds a position, a line or a game."""

from ..advice.review import Review
from ..formats.studies.chapter import Chapter
from ..model.arguments import shown
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.tree import Node, copy_tree, path_to, set_variations, walk
from ..solver.result import Result
from ..studies.study import Study
from .game import Game
from .lines import as_line
from .past_games import RecordedLine

StudySource = Study | Review | Game | Node | Line | Result | Board | int


def as_study(source: StudySource) -> Study:
    """Return a study itself, or a new one. A game comes with the branches that were tried."""
    if isinstance(source, Study):
        return source
    if isinstance(source, Review):
        return source.to_study()
    if isinstance(source, Game):
        with source.lock:
            return _of_game(copy_tree(path_to(source.node)[0])[source.node])
    if isinstance(source, RecordedLine):
        return _of_game(source.end_node())
    if isinstance(source, Node):
        root = path_to(source)[0]
        return Study([Chapter(copy_tree(root)[root])])
    if not isinstance(source, Line | Result | Board) and not hasattr(source, "__index__"):
        raise FreeCellError(
            "Expected a study, its path, a Game, a Line, a Review, a Board or a deal number, "
            f"not {shown(source)}."
        )
    study = Study([])
    study.add_chapter(as_line(source) if isinstance(source, Result) else source)
    return study


def _of_game(end: Node) -> Study:
    """Make the line that stood the main one. Elsewhere the largest branch leads, so few nest."""
    root, sizes = path_to(end)[0], dict[Node, int]()
    for node in reversed(list(walk(root))):
        sizes[node] = 1 + sum(sizes[child] for child in node.variations)
        set_variations(node, sorted(node.variations, key=lambda child: -sizes[child]))
    end.promote_to_main()
    if end.variations and end.parent and not end.comment:
        end.comment = "The game stood here. The moves that follow were taken back."
    return Study([Chapter(root)])
