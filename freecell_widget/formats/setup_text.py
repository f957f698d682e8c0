"""The store keeps the editor's position as lines of a name and a value, such as "3: KS QH"."""

from dataclasses import replace

from ..model.cards import spell
from ..model.drawing import checked_cards
from ..model.rules import HOME
from ..model.setup import Setup
from .rules_text import read_rules, write_rules


def dumps(setup: Setup) -> str:
    marks = {"doubts": sorted(setup.doubts), "guessed": sorted(setup.guessed)}
    lists = {**setup.piles, HOME: sorted(setup.home), **{n: c for n, c in marks.items() if c}}
    return "\n".join([write_rules(setup.rules), *(f"{n}: {spell(c)}" for n, c in lists.items())])


def loads(text: str) -> Setup:
    rules, *lines = text.split("\n")
    setup = Setup(read_rules(rules))
    for name, _, cards in (line.partition(":") for line in lines):
        if name == "doubts":
            setup = replace(setup, doubts=frozenset(checked_cards(cards, setup.rules)))
        elif name == "guessed":
            guessed = frozenset(checked_cards(cards, setup.rules))
            setup = replace(setup, guessed=guessed.difference(setup.home, setup.missing))
        else:
            setup = setup.with_pile(name, cards)
    return setup
