"""Our own data files keep a FreeCell board as one short word, such as "KSQH/KH//////:KD------"."""

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.rules import FREECELL


def encode(board: Board) -> str:
    columns = "/".join("".join(map(str, column)) for column in board.columns)
    return f"{columns}:{''.join(str(card or '--') for card in board.cells)}"


def decode(code: str) -> Board:
    """Return the board. Every card that the code does not name is home."""
    *columns, cells = (_pairs(part) for part in code.replace(":", "/").split("/"))
    named = {Card(name) for part in (*columns, cells) for name in part if name != "-"}
    home = [sum(card not in named for card in DECK[suit::4]) for suit in range(4)]
    return Board(columns, cells=cells, foundations=home, rules=FREECELL)


def _pairs(text: str) -> list[str]:
    return [text[at : at + 2].replace("--", "-") for at in range(0, len(text), 2)]
