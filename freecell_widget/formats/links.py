"""A link carries a deal or a position, and perhaps moves. It follows the "#" in an address."""

from urllib.parse import parse_qsl, urlencode

from ..model.arguments import shown
from ..model.board import Board, position_text
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.move import each_move
from ..model.rules import FREECELL
from .boards import understand
from .deal_numbers import deal_number
from .rules_text import read_rules, write_rules

MAX_CHARACTERS = 8_000
FIELDS = ("deal", "board", "rules", "moves")
# A program that finds a link in a sentence may take the punctuation after it too.
PUNCTUATION = ".,;!?)]>*\"'…”’»。 "


def write_link(start: Board, moves: object = "") -> str:
    """Return the link to a board, with the text of any moves.

    >>> write_link(fc.deal(617), "83 53")
    'deal=617&moves=83+53'
    """
    lines = (" ".join(line.split()) for line in position_text(start).splitlines())
    fields = {
        "deal": start.number,
        "board": None if start.number else "/".join(lines),
        "rules": None if start.rules == FREECELL else write_rules(start.rules),
        "moves": " ".join(map(str, each_move(str(moves)))),
    }
    return urlencode({name: value for name, value in fields.items() if value}, safe="/:")


def read_link(link: str) -> Line:
    """Return the position and the moves in a link. Fields that other sites add are passed over."""
    if len(link) > MAX_CHARACTERS:
        raise FreeCellError(f"A link has at most {MAX_CHARACTERS:,} characters, not {len(link):,}.")
    pairs = [(name, value.rstrip(PUNCTUATION)) for name, value in parse_qsl(link) if name in FIELDS]
    fields = dict(pairs)
    if len(fields) < len(pairs) or ("deal" in fields) == ("board" in fields):
        raise FreeCellError(f'A link needs one "deal" or one "board", and this is {shown(link)}.')
    rules = read_rules(fields["rules"]) if "rules" in fields else None
    if "deal" in fields:
        start = deal(deal_number(fields["deal"]), rules=rules or FREECELL)
    else:
        start = understand(fields["board"].replace("/", "\n"), FREECELL, rules=rules).board
    return Line(start, fields.get("moves", ""))
