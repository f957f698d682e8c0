"""Boards and rule sets that many tests share."""

import random
from dataclasses import replace

from hypothesis import strategies as st

import freecell_widget as fc

NAMED = [fc.FREECELL, fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN]
RULES = [*NAMED, fc.Rules(columns=5, cells=2, ranks=4), fc.Rules(cells=0, ranks=7, kings_only=True)]


def wander(board, moves, rng):
    """The line of up to `moves` random legal moves."""
    start, played = board, []
    for _ in range(moves):
        legal = board.legal_moves()
        if not legal:
            break
        # Left to chance, nearly every move would be to a cell.
        onto_cards = [m for m in legal if m.target == "h" or board.piles[m.target]]
        played.append(rng.choice(onto_cards if onto_cards and rng.random() < 0.6 else legal))
        board = board.play(played[-1])
    return fc.Line(start, played)


any_rules = st.sampled_from(NAMED) | st.builds(
    fc.Rules,
    columns=st.integers(4, 10),
    cells=st.integers(0, 10),
    ranks=st.integers(1, 13),
    by_suit=st.booleans(),
    kings_only=st.booleans(),
)


@st.composite
def lines(draw):
    board = fc.deal(draw(st.integers(1, 2**33 - 1)), rules=draw(any_rules))
    return wander(board, draw(st.integers(0, 40)), random.Random(draw(st.integers(0, 999))))


boards = lines().map(lambda line: line.end)


def tight_boards(rules, count, ranks=(4, 5, 6)):
    """Short-deck positions with so little room that many are lost."""
    rng = random.Random(repr(rules))
    for _ in range(count):
        cells = rng.randint(0, 2)
        small = replace(
            rules,
            columns=rng.randint(4, 5),
            cells=cells,
            ranks=rng.choice(ranks),
            dealt_cells="a" if cells and rules.dealt_cells else "",
        )
        yield wander(fc.deal(rng.randint(1, 10**6), rules=small), rng.randint(0, 6), rng).end


def layout(*columns, cells="", rules=fc.FREECELL):
    """A board of just these cards and the rest of a deck.

    Cards lower than all those of their suit are home. The others are heaped in the last column.
    """
    named = {fc.Card(word) for word in " ".join([*columns, cells]).split() if word != "-"}
    deck = [fc.Card(rank + suit) for rank in "A23456789TJQK"[: rules.ranks] for suit in "CDHS"]
    home = [min((c.rank - 1 for c in named if c.suit == s), default=rules.ranks) for s in "CDHS"]
    heap = [c for c in deck if c not in named and c.rank > home["CDHS".index(c.suit)]]
    filled = [*columns, *[""] * (rules.columns - 1 - len(columns)), heap][: rules.columns]
    return fc.Board(filled, cells=cells, foundations=home, rules=rules)
