"""A board is a position, and knows the rules that act on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NoReturn

from .arguments import shown, whole_number
from .cards import DECK, RANK_NAMES, RANKS, SUITS, Card, card_list, spell
from .english import counted
from .errors import FreeCellError, IllegalMoveError, InvalidBoardError, WrongDeckError, refused_as
from .move import FIRST_CELL, HOME_INDEX, PILE_INDEX, Move, Moves, each_move, move_between
from .rules import CELL_NAMES, COLUMN_NAMES, FREECELL, HOME, TAKERS, Rules, checked_rules

Column = tuple[Card, ...]
# Heuristics ask about boards that are much alike, so `depth` first looks where it last saw a card.
_LAST_SEEN = [0] * len(DECK)


class Board:
    """A Board is an immutable, hashable position.

    Attributes:
        columns: the cards of each column, the exposed one last.
        cells: the card in each cell, or None.
        foundations: the highest rank at home for clubs, diamonds, hearts and spades.
        rules: the Rules.
        number: the deal number of a board that `deal` made, otherwise None. Equality ignores it.

    >>> board = Board(["KS QH", "KH", "KD", "KC"], foundations=(12, 12, 11, 12),
    ...               rules=Rules(columns=4, cells=1))
    >>> board.play("1h 1h 2h 3h 4h").is_won
    True
    """

    __slots__ = ("cells", "columns", "foundations", "number", "rules")
    columns: tuple[Column, ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    rules: Rules
    number: int | None

    def __new__(
        cls,
        columns: Iterable[str | Iterable[str | Card]],
        *,
        cells: str | Iterable[str | Card | None] = (),
        foundations: Iterable[int] = (0, 0, 0, 0),
        rules: Rules = FREECELL,
    ) -> Board:
        checked_rules(rules)
        piles = tuple(tuple(map(Card, card_list(column))) for column in card_list(columns))
        held = [None if card in (None, "-") else Card(card) for card in card_list(cells)]
        with refused_as(InvalidBoardError):
            home = tuple(
                whole_number(n, "A foundation", 0, rules.ranks) for n in card_list(foundations)
            )
        if len(piles) != rules.columns:
            raise InvalidBoardError(f"{rules.name} has {rules.columns} columns, not {len(piles)}.")
        if any(held[rules.cells :]):
            raise InvalidBoardError(f"{rules.name} has {counted(rules.cells, 'cell')}.")
        if len(home) != 4:
            raise InvalidBoardError(f"There are 4 foundations, not {len(home)}.")
        held += [None] * rules.cells
        board = trusted_board(piles, tuple(held[: rules.cells]), home, rules)
        _check_deck(board)
        return board

    # Looking

    @property
    def is_won(self) -> bool:
        """This is True if every card is home."""
        return sum(self.foundations) == 4 * self.rules.ranks

    @property
    def piles(self) -> dict[str, Column]:
        """The piles are the cards of every column and cell, by its name in the notation."""
        piles = dict(zip(COLUMN_NAMES, self.columns, strict=False))
        for name, card in zip(CELL_NAMES, self.cells, strict=False):
            piles[name] = (card,) if card else ()
        return piles

    @property
    def cards_left(self) -> int:
        """This many cards are not home."""
        return 4 * self.rules.ranks - sum(self.foundations)

    @property
    def free_cells(self) -> int:
        """This many cells are empty."""
        return self.cells.count(None)

    @property
    def empty_columns(self) -> int:
        """This many columns are empty."""
        return self.columns.count(())

    @property
    def next_cards(self) -> list[Card]:
        """These are the cards that the unfinished foundations need next."""
        return [*_next_cards(self.foundations, self.rules.ranks)]

    def depth(self, card: Card | str) -> int:
        """Return how many cards lie on this one: 0 if it is exposed, in a cell or home."""
        card = card if isinstance(card, Card) else Card(card)
        columns = self.columns
        column = columns[_LAST_SEEN[card] % len(columns)]
        if card not in column:
            for at, column in enumerate(columns):
                if card in column:
                    _LAST_SEEN[card] = at
                    break
            else:
                return 0
        return len(column) - 1 - column.index(card)

    def stacks(self) -> Iterator[tuple[Card, Column]]:
        """Yield each card in a column, with the cards beneath it."""
        return ((card, column[:at]) for column in self.columns for at, card in enumerate(column))

    def is_home(self, card: Card | str) -> bool:
        """Return whether the card is on its foundation."""
        card = card if isinstance(card, Card) else Card(card)  # The test is quicker than the call.
        return card // 4 < self.foundations[card % 4]

    def is_next(self, card: Card | str) -> bool:
        """Return whether the card is the one that its foundation needs next."""
        card = card if isinstance(card, Card) else Card(card)
        return card // 4 == self.foundations[card % 4]

    def is_safe(self, card: Card | str) -> bool:
        """Return whether the card is next for its foundation and no other card can need to lie
        on it.
        """
        if not self.is_next(card):
            return False
        card = Card(card)
        clubs, diamonds, hearts, spades = self.foundations
        opposite = min(clubs, spades) if card.is_red else min(diamonds, hearts)
        return self.rules.by_suit or card.rank <= 2 or opposite >= card.rank - 1

    def run(self, pile: str) -> Column:
        """Return the cards in sequence at the exposed end of a column, or the card in a cell."""
        cards = self.piles.get(pile) if isinstance(pile, str) else None
        if cards is None:
            raise FreeCellError(f"This game has no column or cell {shown(pile)}.")
        first = len(cards) - 1
        while first > 0 and self.rules.builds(cards[first], cards[first - 1]):
            first -= 1
        return cards[first:]

    def run_limit(self, *, to_empty: bool = False) -> int:
        """Return how many cards can move as one. An empty destination is no room to work in."""
        spare = 0 if self.rules.kings_only else max(self.empty_columns - to_empty, 0)
        return (self.free_cells + 1) << spare

    # Moving

    def legal_moves(self) -> list[Move]:
        """Return every legal move, to each empty cell and column and with each number of cards."""
        rules, columns, home = self.rules, self.columns, self.foundations
        takers, moves = TAKERS[rules.by_suit], []
        tops = {column[-1]: at for at, column in enumerate(columns) if column}
        spaces = [at for at, column in enumerate(columns) if not column]
        cells = [at for at, card in enumerate(self.cells, FIRST_CELL) if card is None]
        limit, limit_to_empty = self.run_limit(), self.run_limit(to_empty=True)
        lowest_for_space = 4 * rules.ranks - 4 if rules.kings_only else 0
        parked = [
            (at, (card,)) for at, card in enumerate(self.cells, FIRST_CELL) if card is not None
        ]
        for source, cards in (*enumerate(columns), *parked):
            for count, card in enumerate(reversed(cards), 1):
                if count > 1 and card not in takers[cards[1 - count]]:
                    break
                if count == 1 and card >> 2 == home[card & 3]:
                    moves.append(move_between(source, HOME_INDEX, 1))
                targets = [
                    tops[taker] for taker in takers[card] if taker in tops and count <= limit
                ]
                if spaces and count <= limit_to_empty and card >= lowest_for_space:
                    targets += spaces
                targets.sort()
                for target in targets + cells if count == 1 else targets:
                    moves.append(move_between(source, target, count))
        return moves

    def _takes(self, target: str, cards: Column, card: Card, count: int) -> bool:
        if target in CELL_NAMES:
            return count == 1 and not cards
        return self._fits(card, cards) and count <= self.run_limit(to_empty=not cards)

    def _fits(self, card: Card, column: Column) -> bool:
        if column:
            return self.rules.builds(card, column[-1])
        return not self.rules.kings_only or card.rank == self.rules.ranks

    def resolve(self, move: str | Move) -> Move:
        """Return the Move that this text means here: a run onto a card gets its count."""
        if isinstance(move, Move):
            return move
        parsed, piles = Move.parse(move), self.piles
        onto = piles.get(parsed.target)
        if "v" not in move.lower() and parsed.source in piles and onto:
            for count, card in enumerate(reversed(self.run(parsed.source)), 1):
                if parsed.target in COLUMN_NAMES and self._fits(card, onto):
                    return Move(parsed.source, parsed.target, count)
        return parsed

    def why_not(self, move: str | Move) -> str | None:
        """Return why the move is illegal, as a sentence, or None if it is legal."""
        move, piles = self.resolve(move), self.piles
        for name in (move.source, move.target):
            if name != HOME and name not in piles:
                return f"This game has no {pile_name(name)}."
        cards, count = piles[move.source], move.count
        if not cards:
            return f"{pile_name(move.source).capitalize()} is empty."
        if count > len(cards):
            return f"{pile_name(move.source).capitalize()} has only {counted(len(cards), 'card')}."
        card = cards[-count]
        if count > len(self.run(move.source)):
            return covered(card)
        if move.source == move.target:
            return f"The {card.label} is already in {pile_name(move.source)}."
        if move.target == HOME:
            return self._why_not_home(card, count)
        onto = piles[move.target]
        if self._takes(move.target, onto, card, count):
            return None
        if move.target in CELL_NAMES:
            if onto:
                return f"That cell already holds the {onto[0].label}."
            return "A cell holds only one card."
        if not self._fits(card, onto):
            return f"{self._what_it_takes(onto)}, not the {card.label}."
        return self._why_too_long(count, to_empty=not onto)

    def _why_not_home(self, card: Card, count: int) -> str | None:
        if not self.is_next(card):
            needed = DECK[4 * self.foundations[card % 4] + card % 4]
            return f"The foundation needs the {needed.label} next, not the {card.label}."
        return None if count == 1 else "Cards go home one at a time, the exposed one first."

    def _what_it_takes(self, column: Column) -> str:
        if not column:
            top = RANK_NAMES[self.rules.ranks - 1]
            return f"An empty column takes only {'an' if top in ('ace', '8') else 'a'} {top}"
        top_card = column[-1]
        if top_card.rank == 1:
            return f"The {top_card.label} takes no card at all"
        if self.rules.by_suit:
            return f"The {top_card.label} takes only the {DECK[top_card - 4].label}"
        colour = "black" if top_card.is_red else "red"
        return f"The {top_card.label} takes a {colour} {RANK_NAMES[top_card.rank - 2]}"

    def _why_too_long(self, count: int, *, to_empty: bool) -> str:
        room = counted(self.free_cells, "empty cell")
        if not self.rules.kings_only:
            spare = self.empty_columns - to_empty
            room += " and " + counted(spare, "other empty column" if to_empty else "empty column")
        limit = counted(self.run_limit(to_empty=to_empty), "card")
        return f"Only {limit} can move at once, not {count}, with {room}."

    def play(self, moves: Moves) -> Board:
        """Return the board after one move or several, or raise IllegalMoveError with the reason."""
        board = self
        for move in (moves,) if isinstance(moves, Move) else each_move(moves):
            move = board.resolve(move)
            if not is_legal_step(board, move) and (reason := board.why_not(move)):
                raise IllegalMoveError(reason)
            board = after_move(board, move)
        return board

    # Being a value

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Board never changes: play() returns a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.columns, self.cells, self.rules) == (other.columns, other.cells, other.rules)

    def __hash__(self) -> int:
        return hash((self.columns, self.cells))

    def __copy__(self) -> Board:
        return self

    def __deepcopy__(self, memo: object) -> Board:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return trusted_board, (self.columns, self.cells, self.foundations, self.rules, self.number)

    def __str__(self) -> str:
        # Freecell Solver stops reading at the last column, so the rules come after it.
        rules = "" if self.rules == FREECELL else f"\nRules: {self.rules.name}"
        return position_text(self) + rules

    def __repr__(self) -> str:
        rules = "" if self.rules == FREECELL else f", rules={self.rules!r}"
        if self.number is not None:
            return f"deal({self.number}{rules})"
        return (
            f"Board({[spell(column) for column in self.columns]}, cells={spell(self.cells)!r}, "
            f"foundations={self.foundations}{rules})"
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str:
        from ..viz.picture import board_svg

        return board_svg(self)


# A search makes boards by the million, and these are the quickest way past `__setattr__`.
_set_columns, _set_cells, _set_foundations, _set_rules, _set_number = (
    vars(Board)[name].__set__ for name in ("columns", "cells", "foundations", "rules", "number")
)


def trusted_board(
    columns: tuple[Column, ...],
    cells: tuple[Card | None, ...],
    foundations: tuple[int, ...],
    rules: Rules,
    number: int | None = None,
) -> Board:
    """Return a Board from parts known to be right, without the constructor's checks."""
    board = object.__new__(Board)
    _set_columns(board, columns)
    _set_cells(board, cells)
    _set_foundations(board, foundations)
    _set_rules(board, rules)
    _set_number(board, number)
    return board


@lru_cache(maxsize=4_096)
def _next_cards(foundations: tuple[int, ...], ranks: int) -> Column:
    return tuple(DECK[4 * rank + suit] for suit, rank in enumerate(foundations) if rank < ranks)


def is_legal_step(board: Board, move: Move) -> bool:
    """Return quickly whether a move is a legal one of a single card."""
    source, target = PILE_INDEX[move.source], PILE_INDEX[move.target]
    columns, cells, rules = board.columns, board.cells, board.rules
    try:
        card = columns[source][-1] if source < FIRST_CELL else cells[source - FIRST_CELL]
        if card is None or move.count != 1:
            return False
        if target == HOME_INDEX:
            return card >> 2 == board.foundations[card & 3]
        if target >= FIRST_CELL:
            return cells[target - FIRST_CELL] is None
        if onto := columns[target]:
            return onto[-1] in TAKERS[rules.by_suit][card]
    except IndexError:
        return False
    return not rules.kings_only or card.rank == rules.ranks


def after_move(board: Board, move: Move) -> Board:
    """Return the board after a move that is known to be legal, without checking it."""
    source, target = PILE_INDEX[move.source], PILE_INDEX[move.target]
    columns, cells, home = list(board.columns), list(board.cells), board.foundations
    cards: Any
    if source < FIRST_CELL:
        column = columns[source]
        cards, columns[source] = column[-move.count :], column[: -move.count]
    else:
        cards, cells[source - FIRST_CELL] = (cells[source - FIRST_CELL],), None
    if target < FIRST_CELL:
        columns[target] += cards
    elif target < HOME_INDEX:
        cells[target - FIRST_CELL] = cards[0]
    else:
        suit = cards[0] & 3
        home = (*home[:suit], home[suit] + 1, *home[suit + 1 :])
    return trusted_board(tuple(columns), tuple(cells), home, board.rules)


def cards_in(board: Board, pile: str) -> Column:
    """Return `board.piles[pile]`, without making the others."""
    at = PILE_INDEX[pile]
    if at < FIRST_CELL:
        return board.columns[at]
    return (card,) if (card := board.cells[at - FIRST_CELL]) else ()


def canonical_key(board: Board) -> Hashable:
    """Return a key that is equal for boards that differ only in the order of columns and cells."""
    return frozenset(board.columns), frozenset(board.cells)


def position_text(board: Board) -> str:
    """Return the cards without the rules. Stored files and ids rest on this text."""
    lines = [foundations_text(board.foundations), f"Freecells: {spell(board.cells)}"]
    lines += (f": {spell(column)}" for column in board.columns)
    return "\n".join(line.rstrip() for line in lines)


def foundations_text(foundations: tuple[int, ...]) -> str:
    tops = (f"{suit}-{('0' + RANKS)[foundations[SUITS.index(suit)]]}" for suit in "HCDS")
    return f"Foundations: {' '.join(tops)}"


def pile_name(name: str) -> str:
    """Return a column or cell as a sentence names it."""
    return f"cell {name}" if name in CELL_NAMES else f"column {name}"


def title(board: Board) -> str:
    """Return the game and, if it has one, the number of the deal."""
    return board.rules.name + ("" if board.number is None else f", deal {board.number}")


def origin(board: Board) -> str:
    """Return where a start board comes from, as a sentence names it."""
    return "a board of your own" if board.number is None else f"deal {board.number}"


def covered(card: Card) -> str:
    """Return why a buried card cannot move."""
    return f"The {card.label} is covered by cards that are not in sequence with it."


def _check_deck(board: Board) -> None:
    seen = Counter(card for cards in board.piles.values() for card in cards)
    seen.update(card for card in DECK if board.is_home(card))
    size = 4 * board.rules.ranks
    faults = {
        "doubled": [card for card in DECK if seen[card] > 1],
        "missing": [card for card in DECK[:size] if not seen[card]],
        f"not in a deck of {size}": [card for card in DECK[size:] if seen[card]],
    }
    if any(faults.values()):
        found = "; ".join(f"{fault}: {spell(cards)}" for fault, cards in faults.items() if cards)
        raise WrongDeckError(
            f"Every card must appear once ({found}).", _foundations_with(board, faults)
        )


def _foundations_with(board: Board, faults: dict[str, list[Card]]) -> tuple[int, ...] | None:
    """Return the foundations with the missing cards, if they fit there and are the only fault."""
    missing = faults["missing"]
    home = tuple(
        rank + sum(card % 4 == suit for card in missing)
        for suit, rank in enumerate(board.foundations)
    )
    is_only_fault = sum(map(len, faults.values())) == len(missing)
    return home if is_only_fault and all(card.rank <= home[card % 4] for card in missing) else None
