"""The store keeps the editor's position as lines of a name and a value, such as "3: KS QH"."""

from ..model.cards import spell
from ..model.rules import HOME
from ..model.setup import Setup
from .rules_text import read_rules, write_rules


def dumps(setup: Setup) -> str:
    piles = setup.piles | {HOME: tuple(sorted(setup.home))}
    return "\n".join([write_rules(setup.rules), *(f"{n}: {spell(c)}" for n, c in piles.items())])


def loads(text: str) -> Setup:
    rules, *lines = text.split("\n")
    setup = Setup(read_rules(rules))
    for name, _, cards in (line.partition(":") for line in lines):
        setup = setup.with_pile(name, cards)
    return setup
