"""This adapter carries a play controller's frames to the browser, and its intents back."""

from typing import Any

import traitlets

from ..controllers.game import PlayController
from ..play.game import Game
from ..solver.warm_up import start_warm_up
from .base import asset, two_way
from .parent import ParentWidget


class PlayWidget(ParentWidget):
    """A Table, a Lesson and a Puzzle all have this view."""

    _esm = asset("table.js")
    _frame = traitlets.Dict().tag(sync=True)
    autoplay = two_way(traitlets.Bool(False))
    sound = two_way(traitlets.Bool(False))

    def __init__(self, controller: PlayController) -> None:
        self._attach(controller)

    def _attach(self, controller: PlayController) -> None:
        self._controller, play = controller, controller.play
        with play.locked():
            super().__init__(_frame=controller.frame, **play.settings)
            play.changed.subscribe(self._publish)
        self.observe(self._on_setting, list(play.settings))
        self._follow(play.child)
        self.on_msg(self._on_message)

    @property
    def game(self) -> Game:
        """This game is on the table."""
        return self._controller.play.game

    def close(self) -> None:
        """Remove the table from the notebook. Its game stays usable."""
        self._controller.play.close()
        super().close()

    def _publish(self) -> None:
        self._frame = dict(self._controller.frame)
        self.autoplay = self.game.autoplay

    def _on_setting(self, change: Any) -> None:
        self._controller.play.change_setting(change.name, change.new)

    def _on_message(self, _: object, message: object, buffers: object = None) -> None:
        play = self._controller.play
        with play.locked():
            answer = self._controller.receive(message)
            if isinstance(message, dict) and message.get("do") == "poll":
                # Colab drops what a thread sends, and an unchanged trait would not be sent again.
                self.send_state(["_frame", "autoplay"])
            self.send(answer)
        play.jobs.run_waiting()
        start_warm_up()  # A message means that a view has appeared, so a hint may soon be wanted.
