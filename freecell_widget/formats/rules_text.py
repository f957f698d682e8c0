"""A rule set has one text, in files, links, the store and messages: a game and what differs.

Files rest on these words, so they stay as they are whatever a rule set comes to be called.
"""

import re
from dataclasses import asdict, fields
from typing import Any

from ..model.arguments import shown
from ..model.errors import FreeCellError
from ..model.rules import BAKERS_GAME, EIGHT_OFF, FREECELL, SEAHAVEN, Rules, differences

_GAMES = {
    "FreeCell": FREECELL,
    "Baker's Game": BAKERS_GAME,
    "Eight Off": EIGHT_OFF,
    "Seahaven Towers": SEAHAVEN,
}
_SHORT_NAMES = {"bakers": BAKERS_GAME, "seahaven": SEAHAVEN}
_SEPARATORS = re.compile(r'[,;|()*`]|"(?!s)')  # An apostrophe may have become a quotation mark.
_BEFORE_A_CHANGE = re.compile(r"(?:^| )(?=\d|kings only|by suit|dealt to)")


def write_rules(rules: Rules) -> str:
    """Return the text of a rule set.

    >>> write_rules(fc.Rules(columns=6, ranks=5, kings_only=True))
    'FreeCell, 6 columns, 20 cards, kings only'
    """
    names = {game: name for name, game in _GAMES.items()}
    game = rules if rules in names else BAKERS_GAME if rules.by_suit else FREECELL
    return ", ".join([names[game], *differences(rules, game)])


def read_rules(text: str) -> Rules:
    """Return the rule set of a text, or of a `Rules.name`. FreeCell need not be named."""
    plain = " ".join(_SEPARATORS.sub(" ", text.lower()).split())
    name, *notes = _BEFORE_A_CHANGE.split(plain.rstrip("."))
    name = name or ("FreeCell" if notes else "")
    games = {_letters(name): game for name, game in (_GAMES | _SHORT_NAMES).items()}
    if _letters(name) not in games:
        raise FreeCellError(f"{shown(name)} is not a game: those are {', '.join(_GAMES)}.")
    options = asdict(games[_letters(name)])
    for note in notes:
        options |= _change(note)
    return Rules(**options)


def stored_rules(value: object) -> Rules:
    """Return the rule set of a JSON value: its text, or in older files an object of its fields."""
    if isinstance(value, str):
        return read_rules(value)
    if isinstance(value, dict) and value.keys() <= {field.name for field in fields(Rules)}:
        return Rules(**value)
    raise FreeCellError(f'"rules" must be a text such as "Eight Off", not {shown(value)}.')


def rules_name(text: str) -> str:
    """Return the name of the rule set with this text, or the text itself if it is damaged."""
    try:
        return read_rules(text).name
    except FreeCellError:
        return text


def _change(note: str) -> dict[str, Any]:
    if number := re.fullmatch(r"(\d{1,2}) (column|cell|card)s?", note):
        count, noun = int(number[1]), number[2]
        if noun == "card" and count % 4:
            raise FreeCellError(f"A deck has four suits, so it cannot have {count} cards.")
        return {"ranks": count // 4} if noun == "card" else {f"{noun}s": count}
    if note in ("kings only", "by suit"):
        return {note.replace(" ", "_"): True}
    if dealt := re.fullmatch(r"dealt to (?:no cell|(\w+))", note):
        return {"dealt_cells": dealt[1] or ""}
    raise FreeCellError(
        f'{shown(note)} is not a rule. Write rules such as "6 columns", "2 cells", "24 cards", '
        '"by suit", "kings only" or "dealt to ab".'
    )


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
