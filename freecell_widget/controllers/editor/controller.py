"""The editor's controller lays out a position, and hands it to a table or a study."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...formats import setup_text
from ...formats.rules_text import read_rules, write_rules
from ...formats.text import check_size
from ...model.board import Board, origin
from ...model.cards import Card, card_list
from ...model.english import counted, listed
from ...model.errors import FreeCellError
from ...model.rules import NAMED, Rules
from ...model.setup import Setup
from ...play.game import Game
from ...play.unfinished import is_under_way
from ...storage.drafts import EDITOR, read_draft, write_draft
from ...storage.store import StoreOption
from .. import intents as common
from .. import questions
from ..base import Controller
from ..frames import AnswerData, UnfinishedGame
from ..game import GameController
from ..intents import Intent, not_understood
from ..offers import MAX_CONSIDERED, Offers, unfinished
from ..positions import piles
from ..settings import GuardedStore
from ..study.controller import StudyController
from . import intents
from .frames import EditorFrame

MOST_NAMED = 8
MAX_TYPED = 1_000
LAST_GAME = "last"  # This stands for a save in the offer of the game that was just left.

# This starts a game, given the player's answer if it has asked what shall become of the old one.
Play = Callable[[Board, str | None], AnswerData | None]


class EditorController(Controller):
    """This controller does all that a BoardEditor does.

    Args:
        play: what Play does. By default it opens a table in the editor's place.
    """

    view = "editor"

    def __init__(
        self,
        setup: Setup,
        store: StoreOption = True,
        play: Play | None = None,
        offers: Offers | None = None,
    ) -> None:
        super().__init__()
        self._tables = offers or Offers()
        self.setup, self.store, self._play = setup, GuardedStore(store), play or self._open_table
        self._done: list[Setup] = []
        self._undone: list[Setup] = []
        self._earlier = self._stored()
        self._notice_seen: str | None = None
        self._table: GameController | None = None
        self._offers = [] if play else self._stored_games()

    @property
    def frame(self) -> EditorFrame:
        setup, rules = self.setup, self.setup.rules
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
            "status": _status(setup),
            "notice": self._notice(),
            "unfinished": self._offers,
            "canSendHome": setup.rest_sent_home().home != setup.home,
            "canUndo": bool(self._done),
            "canRedo": bool(self._undone),
            "canRestore": self._earlier is not None,
        }

    def set_setup(self, setup: Setup) -> None:
        with self.locked():
            if setup_text.dumps(setup) != setup_text.dumps(self.setup):
                self._done.append(self.setup)
                self._undone.clear()
                self._show(setup)

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        match intent:
            case intents.PlayPosition(choice):
                return self._play(self._board(), choice)
            case common.Copy():
                return {"board": f"{self._board()}\n"}
            case common.OpenStudy():
                study = StudyController(self._board(), store=self.store.path)
                study.change_setting("analysis", True)
                self.open_child(study)
            case common.CloseChild():
                self.open_child(None)
                self._offer_last_game()
            case common.Continue(save) if any(save == offer["save"] for offer in self._offers):
                self._show_table(self._game_left(save))
            case common.Undo():
                self._swap(self._done, self._undone)
            case common.Redo():
                self._swap(self._undone, self._done)
            case _:
                self.set_setup(self._edited(intent))
        return None

    def _edited(self, intent: Intent) -> Setup:
        setup = self.setup
        match intent:
            case common.MoveCard(card, to):
                return setup.moved(Card(card), to)
            case intents.RemoveCard(card):
                return setup.without([Card(card)])
            case intents.TypePile(pile, text):
                return setup.with_pile(pile, _typed_cards(text))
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
            case intents.RestorePosition():
                earlier, self._earlier = self._earlier, None
                return earlier or setup
            case common.Restart():
                return Setup(setup.rules)
        raise not_understood(intent)

    def _board(self) -> Board:
        if (board := self.setup.board) is None:
            raise FreeCellError(_status(self.setup))
        return board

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

        self._table = TableController(game, self.store.path, offers=self._tables)
        self.open_child(self._table)

    def _offer_last_game(self) -> None:
        if self._table is None:
            return
        if is_under_way(game := self._table.game):
            text = f"You left {origin(game.start)} after {counted(game.move_count, 'move')}."
            self._offers = [{"save": LAST_GAME, "text": text}]
        else:
            self._offers = self._stored_games()
        self.changed.emit()

    def _stored_games(self) -> list[UnfinishedGame]:
        """Offer the latest game from this position or the one before, which a reload has left."""
        starts = [setup.board for setup in (self.setup, self._earlier) if setup]
        games = [
            game for game in unfinished(self.store, MAX_CONSIDERED) if game.saved.start in starts
        ]
        return list(map(self._tables.describe, games[:1]))

    def _game_left(self, save: str) -> Game:
        if self._table and save == LAST_GAME:
            return self._table.game
        for game in unfinished(self.store, MAX_CONSIDERED):
            if game.save.id == save:
                return game.open()
        raise FreeCellError("There is no unfinished game to continue.")

    # The position

    def _swap(self, source: list[Setup], target: list[Setup]) -> None:
        if source:
            target.append(self.setup)
            self._show(source.pop())

    def _show(self, setup: Setup) -> None:
        self.setup, text = setup, setup_text.dumps(setup)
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


def _typed_cards(text: str) -> list[Card]:
    check_size(text, MAX_TYPED)
    cards = list(map(Card, card_list(text)))
    for card in cards:
        if cards.count(card) > 1:
            raise FreeCellError(f"The {card.label} is typed twice.")
    return cards


def _status(setup: Setup) -> str:
    missing = setup.missing
    if not missing:
        return "Every card is in place."
    if len(missing) <= MOST_NAMED:
        verb = "is" if len(missing) == 1 else "are"
        text = f"The {listed(card.label for card in missing)} {verb} missing."
    else:
        text = f"{counted(len(missing), 'card')} are missing."
    if setup.home and setup.rest_sent_home().home == setup.home:
        it = "It" if len(missing) == 1 else "They"
        text += f" {it} cannot go home, since a lower card of the suit is still in play."
    return text
