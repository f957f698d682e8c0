"""A stepper keeps its practice games until they are won or discarded. They are in no records."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import suppress

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..formats.links import write_link
from ..model.board import Board
from ..model.english import counted, when
from ..model.errors import FreeCellError
from ..play.game import Game
from ..play.unfinished import move_count
from ..storage.drafts import PRACTICE
from .draft_group import DraftGroup
from .frames import UnfinishedGame
from .game import GameController
from .settings import GuardedStore


class PracticeGames:
    """Each game is a draft with a game file. All steppers that start alike offer the same games."""

    def __init__(self, start: Board, store: GuardedStore) -> None:
        self._prefix = f"{PRACTICE}{hashlib.sha256(write_link(start).encode()).hexdigest()[:16]}:"
        self._group = DraftGroup(store, self._prefix)

    def offers(self) -> list[UnfinishedGame]:
        """Return the games that can be continued, the latest first."""
        self._group.sync()
        return [
            {
                "save": key,
                "text": f"You left a practice game {when(updated)}, "
                f"after {counted(move_count(saved), 'move')}.",
            }
            for key, saved, updated in sorted(self._games(), key=lambda game: -game[2])
        ]

    def open(self, key: str) -> Game:
        for found, saved, _ in self._games():
            if found == key:
                return Game.from_snapshot(saved)
        raise FreeCellError("That practice game is no longer there.")

    def discard(self, key: str) -> None:
        if key in self._group.drafts:
            self._group.delete(key)

    def follow(self, play: GameController, continued: str = "") -> None:
        """Keep the game on a table from its next move on, in the place of the one it continues."""
        # The key is new, so that two tabs that continue one game keep a line each.
        key = self._prefix + secrets.token_hex(8)

        def keep() -> None:
            nonlocal continued
            self.discard(continued)
            game, continued = play.game, ""
            if (game.can_undo or game.can_redo) and not game.board.is_won:
                self._group.put(key, "", game_file.dumps(game.snapshot()))
            else:
                self.discard(key)
            self._group.sync()

        play.position_changed.subscribe(keep)

    def _games(self) -> Iterator[tuple[str, SavedGame, float]]:
        for key, draft in self._group.drafts.items():
            with suppress(FreeCellError):  # A damaged draft is left as it is.
                yield key, game_file.loads(draft.text), draft.updated
