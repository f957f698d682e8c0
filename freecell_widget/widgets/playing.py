"""A Table, a Lesson and a Puzzle all have this view."""

import traitlets

from ..controllers.game import GameController
from ..play.game import Game
from .base import MovingWidget, two_way


class PlayWidget(MovingWidget):
    _script = "table.js"
    _controller: GameController
    autoplay = two_way(traitlets.Bool(False))
    sound = two_way(traitlets.Bool(False))

    @property
    def game(self) -> Game:
        """This game is on the table. It stays usable after `close`."""
        return self._controller.game
