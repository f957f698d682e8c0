"""The table's controller adds new games, hints, reviews, the coach and the records to a game."""

import base64
import textwrap
import threading
from collections.abc import Mapping
from functools import partial
from itertools import count

from ..advice import review
from ..advice.hints import Hint
from ..formats import game_file
from ..formats.boards import understand
from ..formats.deal_numbers import deal_number
from ..formats.text import text_of
from ..grading.levels import Bounds, grade
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.rules import FREECELL, NAMED, Rules
from ..model.setup import Setup
from ..model.tree import path_to
from ..play.autosave import autosave_of, start_autosave
from ..play.choosing import daily_game, random_deal, winnable_deal
from ..play.game import Game
from ..play.hinting import adviser_of
from ..play.saved_games import restore, saved_form
from ..play.unfinished import is_under_way
from ..solver.limits import DEFAULT_MEMORY
from ..solver.solve import solve
from ..storage.store import StoreOption
from . import intents, offers, questions
from .coach import Coach
from .editor.controller import EditorController
from .frames import Answer, AnswerData, TableFrame
from .game import GameController
from .intents import Intent
from .records import RecordsIntent, handle_records
from .settings import GuardedStore

SETTINGS = ("autoplay", "sound", "four_colour", "coach", "goal_only")
GRADING_STATES = 300_000


def _is_new_daily(game: Game) -> bool:
    """Such a game was made for the table, so its autoplay is nobody's choice."""
    return game.date is not None and not (game.can_undo or game.can_redo or game.autoplay)


class TableController:
    """This controller does all that a Table does.

    A setting that is not in `chosen`, or is None there, takes the value saved in the store.
    """

    def __init__(
        self,
        game: Game | Board | int,
        store: StoreOption | GuardedStore = True,
        chosen: Mapping[str, bool | None] | None = None,
    ) -> None:
        self._store = store if isinstance(store, GuardedStore) else GuardedStore(store)
        chosen = {**dict.fromkeys(SETTINGS), **(chosen or {})}
        if isinstance(game, Game) and chosen["autoplay"] is None and not _is_new_daily(game):
            chosen["autoplay"] = game.autoplay
        settings = self._store.settings(chosen)
        game = game if isinstance(game, Game) else Game(game)
        game.autoplay = settings["autoplay"]
        with game.lock:
            start_autosave(game, self._store.store, warns=False)
            self._offer = offers.best_offer(self._store, game)
            self.play = GameController(game, self._store, settings)
            self._coach = Coach(self.play)
        self._editor: EditorController | None = None

    @property
    def frame(self) -> TableFrame:
        game = self.play.game
        autosave, is_started = autosave_of(game), game.can_undo or game.can_redo
        return {
            **self.play.frame,
            "mode": "table",
            "games": list(self._rule_sets()),
            "resumable": None if is_started else self._offer,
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
            case intents.ShowSolution(short):
                self.show_solution(short=short)
            case intents.ShowReview(choice):
                if choice != "review" and not (game.assisted or game.board.is_won):
                    return {"question": questions.REVIEW}
                self._show_review()
            case intents.DealLevel(level, choice):
                new = daily_game(None) if level == "daily" else Game(random_deal(level))
                return self._leave_for(new, choice)
            case intents.DealRules(name, None, choice) if name in rule_sets:
                if question := self._question_before_leaving(choice):
                    return question
                search = partial(winnable_deal, rule_sets[name])
                self.play.think(search, lambda board: self._leave_for(Game(board), choice))
            case intents.DealRules(name, str(typed), choice) if name in rule_sets:
                board = deal(deal_number(typed), rules=rule_sets[name])
                return self._leave_for(Game(board), choice)
            case intents.Paste(name, text, layout, choice) if name in rule_sets:
                rules = rule_sets[name]
                understood = understand(text, None if rules == FREECELL else rules, layout)
                if question := self._leave_for(Game(understood.board), choice):
                    return question
                self.play.show_note(understood.summary)
            case intents.Continue(save, choice):
                if ask := self._question_unless_kept(choice):
                    return ask
                self._continue(save)
            case intents.OpenFile(encoded, choice):
                text = text_of(base64.b64decode(encoded), game_file.MAX_CHARACTERS, FreeCellError)
                opened = restore(Game, game_file.loads(text))
                if ask := self._question_unless_kept(choice):
                    return ask
                self.set_game(opened)
                self._grade()
            case intents.ListUnfinished():
                others = offers.others_unfinished(self._store, game)
                return {"games": list(map(offers.describe, others))}
            case _ if isinstance(intent, RecordsIntent):
                data = handle_records(self.play, intent)
                if isinstance(intent, intents.DeleteGame):
                    self._offer = offers.best_offer(self._store, game)
                    self.play.changed.emit()
                return data
            case intents.OpenEditor():
                self._editor = self._editor or EditorController(
                    Setup(game.start.rules), self._store.path, self._play_position
                )
                self.play.open_child(self._editor)
            case intents.Copy():
                moves = textwrap.fill(str(game.line), 60)
                file = game_file.dumps(saved_form(game))
                return {"board": f"{game.board}\n", "moves": f"{moves}\n", "file": file}
            case intents.SetVisible() | intents.CloseView():
                offers.set_on_page(self.play, isinstance(intent, intents.SetVisible))
                self._offer = offers.best_offer(self._store, game)
                if intent == intents.SetVisible(True):
                    self._grade()
                self.play.handle_intent(intent)
            case _:
                self.play.handle_intent(intent)
        return None

    # New games

    def set_game(self, game: Game | Board | int) -> None:
        """Replace the game. The old one stays in the store, from which it can be continued."""
        if not isinstance(game, Game):
            game = self.play.with_chosen_autoplay(Game(game))
        with self.play.locked(), game.lock:
            start_autosave(game, self._store.store, warns=False)
            self.play.close()  # The old game is not offered while a table shows it.
            self._offer = offers.best_offer(self._store, game)
            self.play.set_game(game)

    def offer_deal(self, board: Board) -> None:
        """Put a deal on the table for a control that cannot ask, unless that would lose a game."""
        with self.play.locked():
            if is_under_way(self.play.game) and not questions.can_be_kept(self.play.game):
                text = "This game is not being saved, so it stays. To leave it, use New game."
                self.play.show_note(text)
            else:
                self._deal(Game(board))

    def _deal(self, game: Game) -> None:
        """Start a new game that the player chose in a view."""
        with self.play.locked(), game.lock:
            self.set_game(self.play.with_chosen_autoplay(game))
            self._grade()

    def _leave_for(self, game: Game, choice: str | None) -> AnswerData | None:
        """Start a new game, unless the player must first say what shall become of the old one."""
        question = self._question_before_leaving(choice)
        if question is None:
            if choice == "giveUp" and (autosave := autosave_of(self.play.game)):
                autosave.write(given_up=True)
            self._deal(game)
        return question

    def _play_position(self, board: Board, choice: str | None) -> AnswerData | None:
        with self.play.locked():
            question = self._leave_for(Game(board), choice)
            if question is None:
                self.play.child.close()
            return question

    def _question_before_leaving(self, choice: str | None) -> AnswerData | None:
        return questions.unless_answered(self.play.game, self._store, choice)

    def _question_unless_kept(self, choice: str | None) -> AnswerData | None:
        is_kept = questions.can_be_kept(self.play.game)
        return None if is_kept else self._question_before_leaving(choice)

    def resume(self) -> None:
        """Bring back the unfinished game that was played last, or say that there is none."""
        with self.play.locked():
            try:
                self._continue(None)
            except FreeCellError as error:
                self.play.show_note(f"{error} Here is a new one.")

    def _rule_sets(self) -> dict[str, Rules]:
        return {rules.name: rules for rules in (*NAMED, self.play.game.start.rules)}

    # The store

    def _continue(self, save_id: str | None) -> None:
        """Bring back the game of a save, or for None the latest whose moves are not damaged."""
        for unfinished in offers.others_unfinished(self._store, self.play.game):
            if save_id not in (None, unfinished.save.id):
                continue
            try:
                game = unfinished.open()
            except FreeCellError:
                if save_id is None:
                    continue
                raise
            with game.lock:
                self.set_game(game)
                self._grade()
            return
        raise FreeCellError("There is no unfinished game to continue.")

    # The solver

    def show_solution(self, *, short: bool = False) -> None:
        """Show the line that hints follow, or a short one, or the reason why there is none."""

        def work(cancel: threading.Event) -> Hint | Line:
            hint = game.hint(cancel=cancel)
            if hint.kind != "move":
                return hint
            found = solve(game.board, cancel=cancel, progress=False).solution if short else None
            return found or adviser_of(game).line(game.board)

        def done(found: Hint | Line) -> None:
            if isinstance(found, Hint):
                self.play.show_hint(found)
            else:
                self.play.show_replay(found, game.node, goal="short" if short else "natural")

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
            self.play.show_replay(line, path_to(self.play.game.node)[0], found)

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
            self.play.changed.emit()
