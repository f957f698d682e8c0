"""This module makes puzzles of a player's own losing moves."""

import threading
from collections.abc import Iterator

from ..advice.losing_move import losing_nodes
from ..advice.review import MAX_STATES
from ..advice.verdicts import Judge
from ..formats import game_file
from ..model.board import Board, origin
from ..model.errors import FreeCellError
from ..model.tree import path_to
from ..play.game import Game
from ..storage.games import GIVEN_UP, outcomes, save_texts
from ..storage.store import Store
from .task import Task


def from_mistakes(
    store: Store, games: int | None = None, cancel: threading.Event | None = None
) -> Iterator[Task]:
    """Yield the position before each losing move of the stored games, the latest game first.

    A move that was taken back counts too, since a game keeps its branches.
    """
    seen, ended = set(), store.read(outcomes)
    for text in store.read(save_texts)[:games]:
        try:
            game = Game.from_snapshot(game_file.loads(text))
        except FreeCellError:
            continue
        stood = path_to(game.node)
        for node in losing_nodes(game.node, Judge(MAX_STATES, cancel)):
            if node.parent and node.parent.board not in seen:
                seen.add(node.parent.board)
                text = f"In {origin(game.start)}, your next move left no way to win."
                if node not in stood:
                    text += " You took it back."
                elif ended.get(game.session.id) == GIVEN_UP:
                    text = f"You lost {origin(game.start)} with your next move."
                yield mistake_task(node.parent.board, text)


def mistake_task(board: Board, text: str) -> Task:
    return Task(board=board, goal="keep", title="Your own mistake", text=text)
