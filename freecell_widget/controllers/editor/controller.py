"""The editor's controller lays out a position, answers for it, or hands it to a table or study."""

import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from ...advice.answer_wording import some_cards
from ...advice.answers import why_not_earlier
from ...formats import setup_text
from ...formats.deal_numbers import deal_number
from ...formats.rules_text import read_rules, write_rules
from ...formats.studies.chapter import Chapter
from ...model.board import Board, origin
from ...model.cards import Card
from ...model.dealing import deal
from ...model.english import counted
from ...model.errors import FreeCellError
from ...model.rules import FREECELL, NAMED, Rules
from ...model.setup import Setup
from ...model.tree import Node
from ...play.game import Game
from ...play.unfinished import is_under_way
from ...storage.drafts import EDITOR, read_draft, write_draft
from ...storage.store import StoreOption
from ...studies.study import Study
from .. import intents as common
from .. import questions
from ..base import Controller, Setting
from ..frames import AnswerData, UnfinishedGame
from ..game import GameController
from ..intents import Intent, not_understood
from ..live_settings import LiveSettings
from ..offers import MAX_CONSIDERED, Offers, unfinished
from ..positions import piles
from ..settings import LOOKS, GuardedStore
from ..study.controller import StudyController
from . import intents
from .asking import THINKING, Asker
from .draft import Draft
from .frames import EditorFrame
from .pictures import LIMITS, reader_of

READING = "reading"
LAST_GAME = "last"  # This stands for a save in the offer of the game that was just left.

# This starts a game, given the player's answer if it has asked what shall become of the old one.
Play = Callable[[Board, str | None], AnswerData | None]


class EditorController(Controller):
    """This controller does all that a BoardEditor does.

    Args:
        play: what Play does. By default it opens a table in the editor's place.
        picture: the draft's picture as a data URL, if it did not come from a view.
        chosen: the settings that are not to be the saved ones.

    Attributes:
        has_chosen_rules: whether the rules were asked for, and so hold for the next picture.
    """

    view = "editor"

    def __init__(
        self,
        setup: Setup | Draft,
        store: StoreOption = True,
        play: Play | None = None,
        offers: Offers | None = None,
        picture: str = "",
        chosen: Mapping[str, Setting | None] | None = None,
    ) -> None:
        super().__init__()
        self._offers, self._roll = offers or Offers(), 0
        self.draft = setup if isinstance(setup, Draft) else Draft(setup)
        self.store, self._play = GuardedStore(store), play or self._open_table
        self._asker, self._picture, self._error = Asker(self), picture, ""
        self.has_chosen_rules = False
        self._done: list[Draft] = []
        self._undone: list[Draft] = []
        self._earlier = self._stored()
        self._notice_seen: str | None = None
        self._table: GameController | None = None
        self._unfinished = [] if play else self._stored_games()
        self.live_settings = LiveSettings(self.store, {**dict.fromkeys(LOOKS), **(chosen or {})})
        self.live_settings.follow(self, lambda _: self.changed.emit())

    @property
    def setup(self) -> Setup:
        return self.draft.setup

    @property
    def frame(self) -> EditorFrame:
        draft, setup, rules = self.draft, self.setup, self.setup.rules
        is_running = self.jobs.is_running
        return {
            "revision": self.revision,
            "piles": piles(setup),
            "missing": list(map(str, setup.missing)),
            "rules": {
                "game": write_rules(rules) if rules in NAMED else "",
                "columns": rules.columns,
                "cells": rules.cells,
                "ranks": rules.ranks,
                "bySuit": rules.by_suit,
                "kingsOnly": rules.kings_only,
            },
            "games": [(write_rules(game), game.name) for game in NAMED],
            "status": draft.status,
            "notice": self._error or self._notice(),
            "doubts": list(map(str, sorted(setup.doubts))),
            "guessed": list(map(str, sorted(setup.guessed))),
            "mistyped": list(draft.mistyped),
            "picture": draft.picture,
            "limits": LIMITS,
            "isEarlier": draft.is_earlier,
            "work": "reading"
            if is_running(READING)
            else "thinking"
            if is_running(THINKING)
            else None,
            "answer": self._asker.frame,
            "couldBeHome": draft.could_be_home,
            "unfinished": self._unfinished,
            "canSendHome": setup.rest_sent_home().home != setup.home,
            "canUndo": bool(self._done),
            "canRedo": bool(self._undone),
            "canRestore": self._earlier is not None,
        }

    def set_draft(self, draft: Draft) -> None:
        def content(draft: Draft) -> tuple[object, ...]:
            return setup_text.dumps(draft.setup), *draft[1:]

        with self.locked():
            if content(draft) != content(self.draft):
                self._done.append(self.draft)
                self._undone.clear()
                self._show(draft)

    def close(self) -> None:
        self._asker.close()  # A table opens the same editor again.
        super().close()

    def show_error(self, text: str) -> None:
        self._error = text
        self.changed.emit()

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        if self._error and intent.needs_revision:
            self.show_error("")
        match intent:
            case common.Poll():
                pass
            case common.CallRoll():
                self._roll = self._offers.tables.call_roll()
            case common.EndRoll():
                self._offers.tables.end_roll(self._roll)
                if self._unfinished and self._table is None:
                    self._unfinished = self._stored_games()
                    self.changed.emit()
            case intents.ReadPicture():
                self._read(intent)
            case intents.FetchPicture():
                return {"file": self._picture}
            case intents.Ask() if self.draft.is_earlier:
                self._look_back()
            case intents.Ask():
                self._board()
                self._asker.ask(self.setup)
            case intents.NameDeal(typed):
                rules = self._asker.lost.board.rules
                self._asker.look_back(deal(deal_number(typed), rules=rules))
            case intents.GoBack(whole_way):
                self.set_draft(Draft(Setup.of(self._asker.winnable(whole_way=whole_way))))
                self._asker.ask(self.setup)
            case intents.CloseAnswer():
                self._asker.close()
                self.changed.emit()
            case intents.PlayPosition(choice):
                return self._play(self._board(), choice)
            case common.Copy():
                return {"board": f"{self._board()}\n"}
            case common.OpenStudy():
                study = StudyController(self._to_analyse(), store=self.store.path)
                study.change_setting("analysis", True)
                self.open_child(study)
            case common.CloseChild():
                self.open_child(None)
                self._offer_last_game()
            case common.Continue(save) if any(save == offer["save"] for offer in self._unfinished):
                self._show_table(self._game_left(save))
            case common.Undo():
                self._swap(self._done, self._undone)
            case common.Redo():
                self._swap(self._undone, self._done)
            case _:
                draft = self._edited(intent)
                self.has_chosen_rules |= draft.setup.rules != self.setup.rules
                self.set_draft(draft)
        return None

    def _look_back(self) -> None:
        board = self._board()
        if reason := why_not_earlier(board, self._asker.lost.board):
            self.set_draft(self.draft._replace(is_earlier=False))
            raise FreeCellError(f"{reason} You can still ask about the cards shown.")
        self._asker.look_back(board)

    def _read(self, picture: intents.ReadPicture) -> None:
        is_earlier, read = picture.earlier, reader_of(picture)
        chosen = self.setup.rules if self.has_chosen_rules else FREECELL
        rules = self._asker.lost.board.rules if is_earlier else chosen

        def done(draft: Draft) -> None:
            if draft.setup.fits(rules):
                draft = draft._replace(setup=draft.setup.under(rules))
            self.set_draft(draft._replace(is_earlier=is_earlier))
            self.changed.emit()

        self.jobs.start(READING, lambda _: read(), done)
        self.revision += 1  # A view that has had to wait may send its message again.
        self.changed.emit()

    def _edited(self, intent: Intent) -> Draft:
        match intent:
            case intents.TypePile(pile, text, take):
                return self.draft.typed(pile, text, take=take)
            case intents.PasteBoard(text):
                return Draft.of_text(text, self.setup.rules)
            case intents.RestorePosition():
                earlier, self._earlier = self._earlier, None
                return Draft(earlier) if earlier else self.draft
            case common.Restart():
                return Draft(Setup(self.setup.rules))
        return self.draft.with_setup(self._rearranged(intent))

    def _rearranged(self, intent: Intent) -> Setup:
        setup = self.setup
        match intent:
            case common.MoveCard(card, to):
                return setup.moved(Card(card), to)
            case intents.RemoveCard(card):
                return setup.without([Card(card)])
            case intents.SwapCards(card, other):
                return setup.swapped(Card(card), Card(other))
            case intents.ConfirmCards():
                return replace(setup, doubts=frozenset())
            case intents.ChooseGame(text):
                return setup.under(read_rules(text))
            case intents.SetRules(columns, cells, ranks, by_suit, kings_only):
                rules = Rules(
                    columns=columns,
                    cells=cells,
                    ranks=ranks,
                    by_suit=by_suit,
                    kings_only=kings_only,
                )
                named = (game for game in NAMED if replace(game, dealt_cells="") == rules)
                return setup.under(next(named, rules))
            case intents.FillAtRandom():
                return setup.filled(random.SystemRandom())
            case intents.SendRestHome():
                return setup.rest_sent_home()
            case intents.TuckRest():
                return setup.tucked()
        raise not_understood(intent)

    def _board(self) -> Board:
        if (board := self.setup.board) is None or self.draft.mistyped:
            raise FreeCellError(self.draft.status)
        return board

    def _to_analyse(self) -> Board | Study:
        """Return the position. One with cards that were filled in says so wherever it goes."""
        board, guessed = self._board(), self.setup.guessed
        if not guessed:
            return board
        root = Node(board)
        root.highlight = tuple(sorted(guessed))
        root.comment = (
            f"The diagram did not place {some_cards(guessed)}. The analysis is of this one layout, "
            "and another may have another result."
        )
        return Study([Chapter(root, {"Title": "One way to fill in the diagram"})])

    def _notice(self) -> str:
        """The notice takes the place of the status, so that of a damaged store goes on an edit."""
        if self.store.trouble:
            return f"This position is not being saved. {self.store.trouble}"
        return "" if self.store.notice == self._notice_seen else self.store.notice or ""

    # The games that Play starts

    def _open_table(self, board: Board, choice: str | None) -> AnswerData | None:
        if self._table and not (last := self._table.game).session.is_saved:
            question = questions.unless_answered(last, self.store, choice)
            if question:
                return question
        self._show_table(board)
        return None

    def _show_table(self, game: Game | Board) -> None:
        from ..table import TableController  # A table can open an editor too.

        self._table = TableController(game, self.store.path, offers=self._offers)
        self.open_child(self._table)

    def _offer_last_game(self) -> None:
        if self._table is None:
            return
        if is_under_way(game := self._table.game):
            text = f"You left {origin(game.start)} after {counted(game.move_count, 'move')}."
            self._unfinished = [{"save": LAST_GAME, "text": text}]
        else:
            self._unfinished = self._stored_games()
        self.changed.emit()

    def _stored_games(self) -> list[UnfinishedGame]:
        """Offer the latest game from this position or the one before, which a reload has left."""
        starts = [setup.board for setup in (self.setup, self._earlier) if setup]
        games = [
            game for game in unfinished(self.store, MAX_CONSIDERED) if game.saved.start in starts
        ]
        return list(map(self._offers.describe, games[:1]))

    def _game_left(self, save: str) -> Game:
        if self._table and save == LAST_GAME:
            return self._table.game
        for game in unfinished(self.store, MAX_CONSIDERED):
            if game.save.id == save:
                return game.open()
        raise FreeCellError("There is no unfinished game to continue.")

    # The position

    def _swap(self, source: list[Draft], target: list[Draft]) -> None:
        if source:
            target.append(self.draft)
            self._show(source.pop())

    def _show(self, draft: Draft) -> None:
        self._asker.close()
        self.draft, text = draft, setup_text.dumps(draft.setup)
        self._notice_seen = self.store.notice
        self.store.use(lambda store: store.write(lambda db: write_draft(db, EDITOR, "", text)))
        self.revision += 1
        self.changed.emit()

    def _stored(self) -> Setup | None:
        text = self.store.use(lambda store: store.read(lambda db: read_draft(db, EDITOR)))
        with suppress(FreeCellError):
            if text and text != setup_text.dumps(self.setup):
                stored = setup_text.loads(text)
                return stored if stored.home or any(stored.piles.values()) else None
        return None
