"""The table's controller adds new games, hints, reviews, the coach and the records to a game."""

import base64
import datetime
import textwrap
import threading
from collections.abc import Mapping
from functools import partial

from ..advice.hints import Hint
from ..advice.review import Review
from ..advice.reviewer import Reviewer
from ..formats import game_file
from ..formats.boards import understand
from ..formats.deal_numbers import deal_number
from ..formats.rules_text import read_rules, write_rules
from ..formats.text import text_of
from ..grading.levels import Bounds, grade
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.rules import FREECELL, NAMED
from ..model.setup import Setup
from ..model.tree import path_to
from ..play import daily
from ..play.choosing import checked_date, random_deal, winnable_deal
from ..play.game import Game
from ..play.reviewing import as_played
from ..play.unfinished import Unfinished, is_under_way
from ..solver.players import PLAYERS
from ..solver.solve import solve
from ..storage.store import StoreOption
from . import intents, questions
from .base import Bookmark, Setting, State
from .bookmarks import bookmark_of
from .coach import Coach
from .daily import as_left, calendar, is_day_won
from .editor.controller import EditorController
from .frames import AnswerData, TableFrame, UnfinishedGame
from .game import GameController
from .intents import Intent
from .lines import ShownGoal
from .live_settings import LiveSettings
from .offers import Offers, unfinished
from .records import Habits, RecordsIntent, handle_records
from .settings import HANDLING, GuardedStore

SETTINGS = ("autoplay", "sound", *HANDLING, "coach", "goal_only", "player")
PLAYER_CHOICES: list[tuple[str, str]] = [
    (name, f"{name.capitalize()}: wins about {player.wins}% of FreeCell deals")
    for name, player in PLAYERS.items()
]
GRADING_STATES = 300_000


def _is_new_daily(game: Game) -> bool:
    """Such a game was made for the table, so its autoplay is nobody's choice."""
    return game.date is not None and not (game.can_undo or game.can_redo or game.autoplay)


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise FreeCellError("The file did not arrive whole.") from None


class TableController(GameController):
    """This controller does all that a Table does.

    A setting that is not in `chosen`, or is None there, takes the value saved in the store, or in
    `settings_store` if that is given.
    """

    is_daily = False

    def __init__(
        self,
        game: Game | Board | int,
        store: StoreOption | GuardedStore = True,
        chosen: Mapping[str, Setting | None] | None = None,
        offers: Offers | None = None,
        settings_store: GuardedStore | None = None,
    ) -> None:
        self.offers = offers or Offers()
        self._left = ""
        self._roll, self._has_called_roll = 0, False
        store = store if isinstance(store, GuardedStore) else GuardedStore(store)
        chosen = {**dict.fromkeys(SETTINGS), **(chosen or {})}
        settings = LiveSettings(settings_store or store, chosen)
        if isinstance(game, Game) and chosen["autoplay"] is None and not _is_new_daily(game):
            settings.values["autoplay"] = game.autoplay
        game = game if isinstance(game, Game) else Game(game)
        game.autoplay = bool(settings.values["autoplay"])
        self._is_day_won = is_day_won(store, game)
        with game.lock:
            game.session.keep_in(store.store, warns=False)
            super().__init__(game, store, settings)
            self._offered, self._coach = self._best_offers(), Coach(self)
        self._habits = Habits(self)
        self._editor: EditorController | None = None

    @property
    def frame(self) -> TableFrame:
        game = self.game
        autosave, is_started = game.session.autosave, game.can_undo or game.can_redo
        latest, of_deal = (None, None) if is_started else self._offered
        return {
            **self.game_frame,
            "mode": "table",
            "games": [(write_rules(r), r.name) for r in dict.fromkeys([*NAMED, game.start.rules])],
            "game": write_rules(game.start.rules),
            "resumable": latest,
            "resumableOfDeal": of_deal,
            "coach": self._coach.frame,
            "players": PLAYER_CHOICES,
            "win": self.win and {"moves": self.win.moves, "seconds": self.win.seconds},
            "bests": autosave.bests if autosave else [],
            "isDaily": self.is_daily,
            "isDayWon": self._is_day_won or bool(game.date and game.session.was_won),
        }

    @property
    def state(self) -> State:
        return super().state | {"_roll": self.offers.tables.roll}

    @property
    def bookmark(self) -> Bookmark | None:
        return {} if self.game.board.is_won else bookmark_of(self.game)

    def close(self) -> None:
        self.offers.tables.remove(self)
        super().close()

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        game = self.game
        match intent:
            case intents.ShowHint():
                self.think(
                    lambda cancel: game.hint(cancel=cancel, player=self.player), self.show_hint
                )
            case intents.TakeBack():
                self._coach.take_back()
            case intents.ShowSolution(short):
                self.show_solution(short=short)
            case intents.ShowReview(choice):
                if choice != "review" and not (game.assisted or game.board.is_won or self.win):
                    return {"question": questions.REVIEW}
                self._show_review()
            case intents.ShowCalendar():
                return {"calendar": calendar(self.store)}
            case intents.PlayDay(text, choice):
                if (date := checked_date(text)) > daily.today():
                    raise FreeCellError(f"The deal of {date} can be played when that day comes.")
                if date != game.date and (ask := self._question_unless_kept(choice)):
                    return ask
                self.open_day(date)
            case intents.DealLevel("daily", choice):
                if question := self._leave(choice):
                    return question
                self._put_day(daily.today())
            case intents.DealLevel(level, choice):
                return self._leave_for(Game(random_deal(level)), choice)
            case intents.DealRules(rules_text, None, choice):
                if question := questions.unless_answered(self.game, self.store, choice):
                    return question
                search = partial(winnable_deal, read_rules(rules_text))
                self.think(search, lambda board: self._leave_for(Game(board), choice))
            case intents.DealRules(rules_text, str(typed), choice):
                board = deal(deal_number(typed), rules=read_rules(rules_text))
                return self._leave_for(Game(board), choice)
            case intents.Paste(rules_text, text, layout, choice):
                rules = read_rules(rules_text)
                understood = understand(text, None if rules == FREECELL else rules, layout)
                if question := self._leave_for(Game(understood.board), choice):
                    return question
                self.show_note(understood.summary)
            case intents.Continue(save, choice):
                if ask := self._question_unless_kept(choice):
                    return ask
                self._continue(save)
            case intents.OpenFile(encoded, choice):
                text = text_of(_decoded(encoded), game_file.MAX_CHARACTERS, FreeCellError)
                opened = Game.from_snapshot(game_file.loads(text))
                if ask := self._question_unless_kept(choice):
                    return ask
                self._take_up(opened)
                self._grade()
            case intents.ListUnfinished():
                return {"games": list(map(self.offers.describe, self._other_games()))}
            case intents.ListHabits():
                return self._habits.answer([game, *self.offers.tables.games])
            case _ if isinstance(intent, RecordsIntent):
                data = handle_records(self, intent, [game, *self.offers.tables.games])
                if isinstance(intent, intents.DeleteGame):
                    self._look_at_records()
                    self.offers.tables.notify()
                    self.changed.emit()
                return data
            case intents.OpenEditor():
                self._editor = self._editor or EditorController(
                    Setup(game.start.rules), self.store.path, self._play_position
                )
                self.open_child(self._editor)
            case intents.Copy():
                moves = textwrap.fill(str(game.line), 60)
                file = game_file.dumps(game.snapshot())
                return {"board": f"{game.board}\n", "moves": f"{moves}\n", "file": file}
            case intents.SetVisible(visible):
                self.offers.tables.add(self)
                self._look_at_records()
                if visible:
                    self._grade()
                super().handle_intent(intent)
            case intents.CloseView():
                self.offers.tables.remove(self)
                self.offers.tables.call_roll()  # This table may have another view.
                super().handle_intent(intent)
            case intents.CallRoll():
                self._roll = self.offers.tables.call_roll()
                self.offers.tables.add(self)
            case intents.AnswerRoll():
                self.offers.tables.add(self)
            case intents.EndRoll():
                self.offers.tables.end_roll(self._roll)
                self._has_called_roll = True
                self.follow_other_tables()
            case _:
                super().handle_intent(intent)
        return None

    # New games

    def set_game(self, game: Game | Board | int) -> None:
        """Replace the game. The old one stays in the store, from which it can be continued."""
        if not isinstance(game, Game):
            game = self.with_chosen_autoplay(Game(game))
        with self.locked(), game.lock:
            game.session.keep_in(self.store.store, warns=False)
            # The old game can be offered only once it has left the table.
            self._offered = None, None
            if is_under_way(self.game):
                self._left = self.game.session.id
            self.put_on_table(game)
            self._look_at_records()
            self.offers.tables.notify()
            self.changed.emit()

    def open_day(self, date: datetime.date) -> None:
        """Put a date's deal on the table as it was left, unless it is being played there."""
        with self.locked():
            game, is_begun = self.game, str(date) in calendar(self.store)["days"]
            if game.date != date or (is_begun and not (game.can_undo or game.can_redo)):
                self._put_day(date)

    def _put_day(self, date: datetime.date) -> None:
        game = as_left(self.store, date)
        with game.lock:
            self._take_up(game)

    def _take_up(self, game: Game) -> None:
        """Go on with a saved game. Its own autoplay counts only if the player has chosen none."""
        if game.autoplay and not self.live_settings.is_chosen("autoplay"):
            self.live_settings.values["autoplay"] = True
        self.set_game(self.with_chosen_autoplay(game))

    def offer_deal(self, board: Board) -> None:
        """Put a deal on the table for a control that cannot ask, unless that would lose a game."""
        with self.locked():
            if is_under_way(self.game) and not self.game.session.is_saved:
                text = "This game is not being saved, so it stays. To leave it, use New game."
                self.show_note(text)
            else:
                self._deal(Game(board))

    def _deal(self, game: Game) -> None:
        """Start a new game that the player chose in a view."""
        with self.locked(), game.lock:
            self.set_game(self.with_chosen_autoplay(game))
            self._grade()

    def _leave_for(self, game: Game, choice: str | None) -> AnswerData | None:
        """Start a new game, unless the player must first say what shall become of the old one."""
        question = self._leave(choice)
        if question is None:
            self._deal(game)
        return question

    def _leave(self, choice: str | None) -> AnswerData | None:
        question = questions.unless_answered(self.game, self.store, choice)
        if question is None and choice == "giveUp":
            self.game.session.save(given_up=True)
        return question

    def _play_position(self, board: Board, choice: str | None) -> AnswerData | None:
        with self.locked():
            question = self._leave_for(Game(board), choice)
            if question is None:
                self.open_child(None)
            return question

    def _question_unless_kept(self, choice: str | None) -> AnswerData | None:
        is_kept = self.game.session.is_saved
        return None if is_kept else questions.unless_answered(self.game, self.store, choice)

    def resume(self) -> None:
        """Bring back the unfinished game that was played last, or say that there is none."""
        with self.locked():
            try:
                self._continue(None)
            except FreeCellError as error:
                self.show_note(f"{error} Here is a new one.")

    # The store

    def follow_other_tables(self) -> None:
        def follow() -> None:
            self._offered = self._best_offers()
            self.changed.emit()

        self.when_free(follow)

    def _look_at_records(self) -> None:
        self._offered, self._is_day_won = self._best_offers(), is_day_won(self.store, self.game)

    def _best_offers(self) -> tuple[UnfinishedGame | None, UnfinishedGame | None]:
        if self.is_daily:
            return None, None
        return self.offers.best(self.store, self.game, self._left, is_sure=self._has_called_roll)

    def _other_games(self) -> list[Unfinished]:
        return [other for other in unfinished(self.store) if not other.is_among([self.game])]

    def _continue(self, save_id: str | None) -> None:
        """Bring back the game of a save, or for None the latest whose moves are not damaged."""
        for other in self._other_games():
            if save_id not in (None, other.save.id):
                continue
            try:
                game = other.open()
            except FreeCellError:
                if save_id is None:
                    continue
                raise
            with game.lock:
                self.store.use(other.mark_latest)
                self._take_up(game)
                self._grade()
            return
        raise FreeCellError("There is no unfinished game to continue.")

    # The solver

    def show_solution(self, *, short: bool = False) -> None:
        """Show the line that hints follow, or a short one, or the reason why there is none."""

        def work(cancel: threading.Event) -> Hint | tuple[Line, ShownGoal]:
            hint = game.hint(cancel=cancel, player=self.player)
            if hint.kind != "move":
                return hint
            natural = game.session.adviser.line(game.board)
            if not short:
                return natural, "natural"
            line = solve(game.board, cancel=cancel, progress=False).solution
            is_shorter = line is not None and line.move_count < natural.move_count
            return (line, "short") if line and is_shorter else (natural, "both")

        def done(found: Hint | tuple[Line, ShownGoal]) -> None:
            if isinstance(found, Hint):
                self.show_hint(found)
            else:
                self.show_replay(found[0], game.node, goal=found[1])

        with self.locked():
            game = self.game
            self.think(work, done)

    def _show_review(self) -> None:
        """Show the verdicts as soon as they are proved, and the rest when it has been simulated."""
        (end, hinted), player = as_played(self.game), self.player

        def reviewer(cancel: threading.Event) -> Reviewer:
            return Reviewer(end, player, cancel=cancel, hinted=hinted)

        def show(first: Review) -> None:
            if not end.board.is_won:
                self.game.mark_assisted()
            self.jobs.start("reviewing", lambda c: reviewer(c).finish(first), self.update_review)
            self.show_replay(first.line, path_to(self.game.node)[0], first)

        self.think(lambda cancel: reviewer(cancel).verdicts(), show)

    def _grade(self) -> None:
        """Find the level of a deal that is not in the catalog."""

        def done(bounds: Bounds) -> None:
            self.game.session.bounds = bounds
            self.changed.emit()

        if self.game.session.bounds is None and not self.jobs.is_running("grading"):
            work = partial(grade, self.game.start, GRADING_STATES, None)
            self.jobs.start("grading", work, done)
            self.changed.emit()
