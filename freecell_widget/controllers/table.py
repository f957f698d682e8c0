"""The table's controller adds new games, hints, reviews, the coach and the records to a game."""

import textwrap
import threading
from collections.abc import Mapping
from functools import partial
from itertools import count, islice
from typing import Any

from ..advice import review
from ..advice.hints import Hint
from ..formats.boards import parse_board
from ..formats.rules_key import rules_key
from ..grading.levels import Bounds, grade
from ..model.board import Board, origin
from ..model.dealing import deal
from ..model.english import counted
from ..model.line import Line
from ..model.rules import FREECELL, NAMED, Rules
from ..play.autosave import autosave_of, is_same_attempt, start_autosave
from ..play.choosing import daily_game, random_deal, winnable_deal
from ..play.game import Game
from ..play.hinting import adviser_of
from ..play.records import by_deal, by_level
from ..play.unfinished import Unfinished, unfinished_games
from ..solver.limits import DEFAULT_MEMORY
from ..storage.games import all_games
from ..storage.store import StoreOption
from . import intents
from .coach import Coach
from .frames import Answer, AnswerData, RecordRow, TableFrame, UnfinishedGame
from .game import GameController
from .intents import Intent
from .settings import GuardedStore

SETTINGS = ("autoplay", "sound", "four_colour", "coach")
GRADING_STATES = 300_000
MAX_UNFINISHED = 6


class TableController:
    """This controller does all that a Table does.

    A setting that is not in `chosen`, or is None there, takes the value saved in the store.
    """

    def __init__(
        self,
        game: Game | Board | int,
        store: StoreOption = True,
        chosen: Mapping[str, bool | None] | None = None,
    ) -> None:
        self._store, chosen = GuardedStore(store), {**dict.fromkeys(SETTINGS), **(chosen or {})}
        if isinstance(game, Game) and chosen["autoplay"] is None:
            chosen["autoplay"] = game.autoplay
        settings = self._store.settings(chosen)
        game = game if isinstance(game, Game) else Game(game)
        game.autoplay = settings["autoplay"]
        with game.lock:
            self._before_new_game(game)
            self.play = GameController(game, self._store, settings)
            self._coach = Coach(self.play)

    @property
    def frame(self) -> TableFrame:
        game, offer = self.play.game, self._offer
        autosave, is_started = autosave_of(game), game.can_undo or game.can_redo
        return {
            **self.play.frame,
            "mode": "table",
            "games": list(self._rule_sets()),
            "resumable": _describe(offer) if offer and not is_started else None,
            "coach": self._coach.frame,
            "bests": autosave.bests if autosave else [],
        }

    def receive(self, message: object) -> Answer:
        return self.play.receive(message, self.handle_intent)

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        game, rule_sets = self.play.game, self._rule_sets()
        match intent:
            case intents.ShowHint():
                self.play.think(lambda cancel: game.hint(cancel=cancel), self.play.show_hint)
            case intents.ShowSolution():
                self.show_solution()
            case intents.ShowReview():
                self._show_review()
            case intents.DealLevel("daily"):
                self.deal(daily_game(None))
            case intents.DealLevel(level):
                self.deal(Game(random_deal(level)))
            case intents.DealRules(name, None) if name in rule_sets:
                search = partial(winnable_deal, rule_sets[name])
                self.play.think(search, lambda board: self.deal(Game(board)))
            case intents.DealRules(name, str(typed)) if name in rule_sets:
                self.deal(Game(deal(_deal_number(typed), rules=rule_sets[name])))
            case intents.Paste(name, text) if name in rule_sets:
                rules = rule_sets[name]
                self.deal(Game(parse_board(text, None if rules == FREECELL else rules)))
            case intents.Continue(save):
                self._continue(save)
            case intents.ListUnfinished():
                return {"games": list(map(_describe, self._unfinished(game)))}
            case intents.ListRecords():
                return {"records": self._records()}
            case intents.Copy():
                moves = textwrap.fill(str(game.line), 60)
                return {"board": f"{game.board}\n", "moves": f"{moves}\n"}
            case intents.SetVisible(True):
                self._grade()
                self.play.set_visible(True)
            case _:
                self.play.handle_intent(intent)
        return None

    # New games

    def set_game(self, game: Game | Board | int) -> None:
        """Replace the game. The old one is given up, unless the new one is being continued."""
        if not isinstance(game, Game):
            game = self.play.with_chosen_autoplay(Game(game))
        with self.play.locked(), game.lock:
            old, is_continued = self.play.game, autosave_of(game) is not None and game.can_undo
            if (autosave := autosave_of(old)) and not (is_continued or is_same_attempt(old, game)):
                autosave.write(given_up=True)
            self._before_new_game(game)
            self.play.set_game(game)

    def deal(self, game: Game) -> None:
        """Start a new game that the player chose in a view."""
        with self.play.locked(), game.lock:
            self.set_game(self.play.with_chosen_autoplay(game))
            self._grade()

    def resume(self) -> None:
        """Bring back the unfinished game that was played last, or say that there is none."""
        with self.play.locked():
            try:
                self._continue(None)
            except ValueError as error:
                self.play.show_hint(Hint("unknown", f"{error} Here is a new one."))

    def _before_new_game(self, game: Game) -> None:
        start_autosave(game, self._store.store, warns=False)
        others = [] if game.can_undo else self._unfinished(game)
        self._offer = min(others, key=lambda other: other.game.start != game.start, default=None)

    def _rule_sets(self) -> dict[str, Rules]:
        return {rules.name: rules for rules in (*NAMED, self.play.game.start.rules)}

    # The store

    def _unfinished(self, other_than: Game) -> list[Unfinished]:
        found = self._store.use(
            lambda store: list(islice(unfinished_games(store, other_than), MAX_UNFINISHED))
        )
        return found or []

    def _continue(self, save_id: str | None) -> None:
        """Bring back the game of a save, or for None the latest."""
        for game, save in self._unfinished(self.play.game):
            if save_id in (None, save.id):
                with game.lock:
                    self.set_game(game)
                    self._grade()
                return
        raise ValueError("There is no unfinished game to continue.")

    def _records(self) -> list[RecordRow]:
        if self._store.store is None:
            raise ValueError("This table keeps no records: it was made with store=None.")
        games, start = self._store.store.read(all_games), self.play.game.start
        tallies = {kind.capitalize(): tally for kind, tally in by_level(games).items()}
        here = by_deal([game for game in games if game.deal == start.number])
        if tally := here.get((rules_key(start.rules), start.number or 0)):
            tallies["This deal"] = tally
        return [
            {
                "name": name,
                "played": tally.played,
                "wins": tally.wins,
                "streak": tally.streak,
                "bestStreak": tally.best_streak,
                "fewestMoves": tally.fewest_moves,
                "bestSeconds": tally.best_seconds,
            }
            for name, tally in tallies.items()
        ]

    # The solver

    def show_solution(self) -> None:
        """Show the line that hints follow, or the reason why there is none."""

        def work(cancel: threading.Event) -> Hint | Line:
            hint = game.hint(cancel=cancel)
            return adviser_of(game).line(game.board) if hint.kind == "move" else hint

        def done(found: Hint | Line) -> None:
            if isinstance(found, Hint):
                self.play.show_hint(found)
            else:
                self.play.show_replay(found)

        with self.play.locked():
            game = self.play.game
            self.play.think(work, done)

    def _show_review(self) -> None:
        line, counter = self.play.game.line, count(1)

        def work(cancel: threading.Event) -> review.Review:
            def tick() -> None:
                with self.play.locked():
                    if (reviewed := next(counter)) % 10 == 0 and not cancel.is_set():
                        self.play.show_progress(f"Reviewing: {reviewed / len(line.moves):.0%}")

            return review.review_line(line, review.MAX_STATES, tick, cancel)

        def done(found: review.Review) -> None:
            if not line.end.is_won:
                self.play.game.mark_assisted()
            self.play.show_replay(line, found)

        self.play.think(work, done)

    def _grade(self) -> None:
        """Find the level of a deal that is not in the catalog."""

        def done(bounds: Bounds) -> None:
            self.play.bounds = bounds
            if autosave := autosave_of(self.play.game):
                autosave.bounds = bounds
            self.play.changed.emit()

        if self.play.bounds is None and not self.play.jobs.is_running("grading"):
            work = partial(grade, self.play.game.start, GRADING_STATES, DEFAULT_MEMORY)
            self.play.jobs.start("grading", work, done)


def _describe(unfinished: Unfinished) -> UnfinishedGame:
    game = unfinished.game
    rules = "" if game.start.rules == FREECELL else f" of {game.start.rules.name}"
    text = f"You left {origin(game.start)}{rules} after {counted(game.move_count, 'move')}."
    return {"save": unfinished.save.id, "text": text}


def _deal_number(text: str) -> Any:
    digits = text.strip().removeprefix("#").replace(",", "").replace(" ", "")
    return int(digits) if digits.isdecimal() and len(digits) < 20 else text
