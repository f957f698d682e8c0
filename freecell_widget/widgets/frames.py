"""What the browser is told about a position. It knows no rules, so this is all that it knows."""

from collections import defaultdict
from typing import Any

from ..grading.levels import Level
from ..model.board import Board, covered
from ..model.cards import DECK, RANK_NAMES, SUITS, Card
from ..model.errors import IllegalMoveError
from ..model.line import homeward
from ..model.move import Move
from ..model.rules import HOME, Rules
from ..play.game import Game
from ..play.records import GameRow, by_deal, by_level

Json = dict[str, Any]


def piles(board: Board) -> dict[str, list[str]]:
    """The cards of each pile. The foundations are "hC", "hD", "hH" and "hS"."""
    named = {name: list(map(str, cards)) for name, cards in board.piles.items()}
    for index, (suit, rank) in enumerate(zip(SUITS, board.foundations, strict=True)):
        named[HOME + suit] = list(map(str, DECK[index : 4 * rank : 4]))
    return named


def step(board: Board, move: Move) -> Json:
    """A move as the browser names it: the lowest-lying card that moves, and the destination."""
    return {"card": str(board.piles[move.source][-move.count]), "to": move.target}


def move_of(board: Board, card: Card, target: str) -> Move:
    """The move of a card, with whatever lies on it."""
    for source, cards in board.piles.items():
        if card in cards:
            if card not in board.run(source):
                raise IllegalMoveError(covered(card))
            return Move(source, target, len(cards) - cards.index(card))
    raise IllegalMoveError(_gone(card))


def options(board: Board) -> Json:
    """Where each card that can be picked up may go, and the reason for all that is refused."""
    targets: dict[str, list[str]] = {}
    refusals: dict[str, dict[str, str]] = {}
    fixed = {str(card): _gone(card) for card in DECK if board.is_home(card)}
    fits: dict[str, dict[str, str]] = defaultdict(dict)
    names = [*board.piles, HOME]
    for source, cards in board.piles.items():
        run = board.run(source)
        for card in cards[: len(cards) - len(run)]:
            fixed[str(card)] = covered(card)
        for count, card in enumerate(reversed(run), 1):
            reasons = {name: board.why_not(Move(source, name, count)) for name in names}
            targets[str(card)] = [name for name, reason in reasons.items() if reason is None]
            refusals[str(card)] = {name: reason for name, reason in reasons.items() if reason}
        for name in names if len(run) > 1 else ():
            fits[source][name] = str(cards[-board.resolve(source + name).count])
    return {"targets": targets, "refusals": refusals, "fixed": fixed, "fits": dict(fits)}


def help_text(rules: Rules) -> list[str]:
    """The rules in a few sentences."""
    top = RANK_NAMES[rules.ranks - 1]
    return [
        f"Send every card home: the foundations go up by suit, from ace to {top}.",
        f"Columns build down {'by suit' if rules.by_suit else 'in alternating colours'}. "
        + (f"Only {top}s" if rules.kings_only else "Any card")
        + " may fill an empty column. A free cell holds any one card.",
        "A run moves as one if there is room to carry it: one card more than there are empty cells"
        + ("." if rules.kings_only else ", doubled for each other empty column."),
    ]


def _gone(card: Card) -> str:
    return f"The {card.label} is home, and comes back only by Undo."


def records(games: list[GameRow], start: Board) -> Json:
    """The rows of the Records panel."""
    rows = {kind.capitalize(): row for kind, row in by_level(games).items()}
    here = by_deal([game for game in games if game.deal == start.number])
    if row := here.get((start.rules.name, start.number or 0)):
        rows["This deal"] = row
    return {"rows": [[name, *row] for name, row in rows.items()]}


def position(game: Game) -> Json:
    """All that changes only with the board."""
    board = game.board
    return {
        "piles": piles(board),
        **options(board),
        "help": help_text(board.rules),
        "canCollect": any(homeward(board)),
        "canFinish": game.can_finish,
        "won": board.is_won,
    }


def status(game: Game) -> Json:
    """The status line."""
    level = game._bounds and game._bounds.level(game.start.rules.cells)
    return {
        "rules": game.start.rules.name,
        "number": game.start.number,
        "level": None if level == Level.UNKNOWN else level,
        "date": game._date and game._date.isoformat(),
        "assisted": game.assisted,
        "moves": game.move_count,
        "seconds": game.seconds,
        "running": game._clock.is_running,
        "paused": game._clock.is_paused,
    }
