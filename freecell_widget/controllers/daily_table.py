"""A page's Daily section has this table, on which only daily deals are played."""

from ..model.errors import FreeCellError
from ..play import daily
from ..play.game import Game
from ..play.unfinished import is_under_way
from . import intents
from .base import Bookmark
from .bookmarks import bookmark_of
from .frames import AnswerData
from .intents import Intent
from .table import TableController

OTHER_GAMES = (
    intents.DealLevel
    | intents.DealRules
    | intents.Paste
    | intents.OpenFile
    | intents.Continue
    | intents.OpenEditor
)


class DailyController(TableController):
    """This table has today's deal, until the player chooses a past day from the calendar."""

    is_daily = True

    def put_on_table(self, game: Game) -> None:
        self._chosen_on = daily.today()
        super().put_on_table(game)

    @property
    def bookmark(self) -> Bookmark | None:
        """A reload leads to today's game, even if that is won."""
        return bookmark_of(self.game) if self.game.date == daily.today() else None

    def show_today(self) -> None:
        """Go to today's deal, unless that would lose a game."""
        with self.locked():
            if self.game.session.is_saved or not is_under_way(self.game):
                self.open_day(daily.today())

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        if isinstance(intent, OTHER_GAMES):
            raise FreeCellError("Daily has only the daily deals. Other games are under Play.")
        # An app on a phone stays open for days. A game that is in sight at midnight goes on.
        if intent == intents.SetVisible(True) and self._chosen_on != daily.today():
            self.show_today()
        return super().handle_intent(intent)
