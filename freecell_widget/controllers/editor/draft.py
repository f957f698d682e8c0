"""A draft is what the editor holds, and what Undo goes back through."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ...advice.answer_wording import MOST_NAMED, some_cards
from ...formats.boards import UnsaidHomeError, understand
from ...formats.text import check_size
from ...model.board import pile_name
from ...model.cards import Card, card_list
from ...model.english import capitalized, counted, listed
from ...model.errors import FreeCellError, InvalidBoardError
from ...model.rules import FREECELL, HOME, Rules
from ...model.setup import Setup
from ...screenshots import Reading
from .frames import Mistyped

MAX_TYPED = 1_000


class Draft(NamedTuple):
    """A draft is a setup, with where it came from and what is still wrong with it.

    Attributes:
        picture: a view's name for the picture that was read. The picture stays in that view.
        fault: what the reader said of that picture, if it was at fault and is not yet mended.
        is_earlier: whether this is an earlier position of the game that was found to be lost.
        mistyped: the lines that were typed and could not be set, one for a pile.
    """

    setup: Setup
    picture: str = ""
    fault: str = ""
    is_earlier: bool = False
    mistyped: tuple[Mistyped, ...] = ()

    @classmethod
    def of_reading(cls, reading: Reading, picture: str) -> Draft:
        setup = reading.setup
        if not (setup.home or any(setup.piles.values())) or reading.fault == "not_freecell":
            raise InvalidBoardError(reading.message)
        doubts = frozenset(reading.doubts).difference(setup.missing)
        return cls(replace(setup, doubts=doubts), picture, reading.message if reading.fault else "")

    @classmethod
    def of_text(cls, text: str, rules: Rules | None) -> Draft:
        """Lay out a board, even one that leaves out the foundations."""
        try:
            return cls(Setup.of(understand(text, None if rules == FREECELL else rules).board))
        except UnsaidHomeError as error:
            if error.setup is None:
                raise
            return cls(error.setup)

    def with_setup(self, setup: Setup) -> Draft:
        """A mistyped line is forgotten once its pile has been set in some other way."""
        old, new = _contents(self.setup), _contents(setup)
        lines = (line for line in self.mistyped if old[line["pile"]] == new.get(line["pile"]))
        return self._changed(setup, tuple(lines))

    def typed(self, pile: str, text: str, *, take: bool) -> Draft:
        """Set a pile, or keep the line to be mended. Only `take` lets a card leave another pile."""
        check_size(text, MAX_TYPED)
        self.setup.with_pile(pile, ())  # This refuses a pile that the game lacks.
        others = tuple(line for line in self.mistyped if line["pile"] != pile)
        try:
            setup = self.setup.with_pile(pile, _typed_cards(text))
        except FreeCellError as error:
            reason, is_clash = str(error), False
        else:
            reason, is_clash = "" if take else _clash(self.setup, setup, pile), True
            if not reason:
                return self._changed(setup, others)
        reason = f"{capitalized(_name(pile))} is not set. {reason}"
        line: Mistyped = {"pile": pile, "text": text, "reason": reason, "isClash": is_clash}
        return self._replace(mistyped=(*others, line))

    def _changed(self, setup: Setup, mistyped: tuple[Mistyped, ...]) -> Draft:
        fault = self.fault if setup.missing or setup.doubts else ""
        return self._replace(setup=setup, fault=fault, mistyped=mistyped)

    @property
    def could_be_home(self) -> bool:
        """This is True if the foundations are all that may be left to say."""
        setup = self.setup
        is_begun = any(setup.piles.values()) and not (self.mistyped or self.fault)
        return is_begun and bool(setup.missing) and not setup.rest_sent_home().missing

    @property
    def status(self) -> str:
        setup = self.setup
        if self.mistyped:
            first, *rest = self.mistyped
            others = [_name(line["pile"]) for line in rest]
            return first["reason"] + (f" Then mend {listed(others)}." if others else "")
        if setup.missing:
            return f"{self.fault} {self._missing()}".strip()
        if self.fault:
            return self.fault
        if setup.doubts:
            count = len(setup.doubts)
            cards = some_cards(setup.doubts) if count <= MOST_NAMED else f"the {count} marked cards"
            return f"Check {cards} against the picture. Two taps swap two cards."
        if setup.guessed:
            verb = "was" if len(setup.guessed) == 1 else "were"
            return f"{capitalized(some_cards(setup.guessed))} {verb} filled in."
        return "Every card is in place."

    def _missing(self) -> str:
        setup, missing = self.setup, self.setup.missing
        is_one = len(missing) == 1
        names = f"The {listed(card.label for card in missing)}"
        cards = names if len(missing) <= MOST_NAMED else counted(len(missing), "card")
        text = f"{cards} {'is' if is_one else 'are'} missing."
        if self.could_be_home:
            return f"{text} {'Is it' if is_one else 'Are they'} on the foundations?"
        if setup.home and setup.rest_sent_home().home == setup.home:
            it = "It" if is_one else "They"
            text += f" {it} cannot go home, since a lower card of the suit is still in play."
        return text


def _name(pile: str) -> str:
    return "home" if pile == HOME else pile_name(pile)


def _contents(setup: Setup) -> dict[str, object]:
    return {**setup.piles, HOME: setup.home}


def _typed_cards(text: str) -> list[Card]:
    cards = list(map(Card, card_list(text)))
    for card in cards:
        if cards.count(card) > 1:
            raise FreeCellError(f"The {card.label} is typed twice.")
    return cards


def _clash(old: Setup, new: Setup, pile: str) -> str:
    """Return a sentence for each card that typing a pile has taken from another."""
    places = ((card, old.place_of(card)) for card in new.piles.get(pile, sorted(new.home)))
    return " ".join(
        f"The {card.label} is {'home' if place == HOME else f'in {pile_name(place)}'} already."
        for card, place in places
        if place and place != pile
    )
