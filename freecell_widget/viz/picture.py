"""This module draws boards and lines as SVG."""

from collections.abc import Collection
from html import escape

from ..model.board import Board
from ..model.cards import DECK, SUITS, Card
from ..model.line import Line, length, turns
from ..model.notation import notation
from ..model.rules import CELL_NAMES, HOME, Rules
from .cards import COLOURS, FOUR_COLOURS, HEIGHT, PAPER, WIDTH, corners, sprite
from .colours import FELT

GAP, MARGIN, FAN = 14, 24, 36
SCALE = 0.56  # A unit has this many pixels.
LIT = "#d6ebff"
MAX_MOVES_SHOWN = 150
_FONT = 'font-family="system-ui,DejaVu Sans,sans-serif"'  # A PNG has only the second.


def board_svg(board: Board) -> str:
    """Return the board as an SVG document."""
    return document(*table(board), label=str(board))


def line_svg(line: Line) -> str:
    """Return the start board with the moves under it, each as its card and its notation."""
    width, height, body = table(line.start)
    heading = length(line)
    heading += " · wins" if line.end.is_won else ""
    if len(line.moves) > MAX_MOVES_SHOWN:
        heading += f" · the first {MAX_MOVES_SHOWN} are shown"
    parts = [f'<text x="{MARGIN}" y="{height + 16}" font-size="25" fill="#fff">{heading}</text>']
    across, top = (width - 2 * MARGIN) // 108, height + 36
    step = (width - 2 * MARGIN + 6) / across
    shown = list(turns(line))[:MAX_MOVES_SHOWN]
    for index, (board, move, _) in enumerate(shown):
        card = board.piles[move.source][-move.count]
        x, y = MARGIN + index % across * step, top + index // across * 40
        parts.append(
            f'<g transform="translate({x:.0f} {y})" opacity="{0.7 if move.target == HOME else 1}">'
            f'<rect width="{step - 6:.0f}" height="34" rx="6" fill="{PAPER}"/>'
            f'<text x="7" y="24" font-weight="600" fill="{COLOURS[card.suit]}">{card.label}</text>'
            f'<text x="{step - 12:.0f}" y="24" text-anchor="end" font-size="18" fill="#39424d">'
            f"{notation(board, move)}</text></g>"
        )
    body += f'<g {_FONT} font-size="20">{"".join(parts)}</g>'
    rows = -(-len(shown) // across)
    return document(width, top + rows * 40 + MARGIN - 6, body, label=f"{heading}: {line}")


def _spots(rules: Rules) -> tuple[int, dict[str, tuple[int, int]]]:
    """Return the table's width, and the corner of each pile. A foundation is named by its suit."""
    slots, pitch = max(rules.columns, rules.cells + 4), WIDTH + GAP
    left, top = MARGIN + (slots - rules.columns) * pitch // 2, MARGIN + HEIGHT + 2 * GAP
    spots = {
        name: (MARGIN + at * pitch, MARGIN) for at, name in enumerate(CELL_NAMES[: rules.cells])
    }
    spots |= {suit: (MARGIN + (slots - 4 + at) * pitch, MARGIN) for at, suit in enumerate(SUITS)}
    spots |= {str(at + 1): (left + at * pitch, top) for at in range(rules.columns)}
    return 2 * MARGIN + slots * pitch - GAP, spots


def card_spots(board: Board) -> dict[Card, tuple[int, int]]:
    """Return the corner of every card, in the order in which to draw them."""
    spots = _spots(board.rules)[1]
    places = {card: spots[card.suit] for card in DECK if board.is_home(card)}
    for name, cards in board.piles.items():
        places |= {c: (spots[name][0], spots[name][1] + at * FAN) for at, c in enumerate(cards)}
    return places


def empty_table(rules: Rules, longest: int) -> tuple[int, int, str]:
    """Return the width, the height and the slots of a table with room for columns this long."""
    width, spots = _spots(rules)
    parts = []
    for name, (x, y) in spots.items():
        parts.append(
            f'{_shape(x, y)} fill="#000" fill-opacity=".14" stroke="#fff" stroke-opacity=".3"/>'
        )
        if name in SUITS:
            where = f"matrix(2 0 0 2 {x + WIDTH // 2} {y + HEIGHT // 2})"
            parts.append(f'<use href="#fc-{name}" fill="#fff" opacity=".25" transform="{where}"/>')
        else:  # Sentences and notation go by these names.
            style = f'{_FONT} font-size="19" text-anchor="middle" fill="#fff"'
            parts.append(f'<text x="{x + WIDTH // 2}" y="{y - 6}" {style}>{name}</text>')
    return width, spots["1"][1] + max(longest - 1, 0) * FAN + HEIGHT + MARGIN, "".join(parts)


def table(
    board: Board, lit: Collection[Card] = (), four_colour: bool = False
) -> tuple[int, int, str]:
    """Return the width, the height and the drawing of a board, with the cards in `lit` picked
    out.
    """
    width, height, slots = empty_table(board.rules, max(map(len, board.columns)))
    on_top = {spot: card for card, spot in card_spots(board).items()}
    covered = {card for column in board.columns for card in column[:-1]}
    cards = (
        card_svg(*spot, card, LIT if card in lit else PAPER, four_colour, card in covered)
        for spot, card in on_top.items()
    )
    return width, height, slots + "".join(cards)


def _shape(x: int, y: int, height: int = HEIGHT) -> str:
    return f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{height}" rx="9"'


def card_svg(
    x: int, y: int, card: Card, paper: str, four_colour: bool, is_covered: bool = False
) -> str:
    """Draw a card. Leaving out what is covered halves the time that a PNG's cards take."""
    colour = (FOUR_COLOURS if four_colour else COLOURS)[card.suit]
    face = f'<use href="#fc-{card}" x="{x}" y="{y}" color="{colour}"/>'
    if is_covered:
        style = f'color="{colour}" fill="{colour}"'
        face = f'<g transform="translate({x} {y})" {style}>{corners(card)}</g>'
    shape = _shape(x, y, FAN + 20 if is_covered else HEIGHT)
    return f'{shape} fill="{paper}" stroke="#8b948e" stroke-width="1.5"/>{face}'


def document(width: int, height: int, body: str, *, label: str, felt: bool = True) -> str:
    ground = f'<rect width="{width}" height="{height}" rx="18" fill="{FELT}"/>' if felt else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * SCALE:.0f}" height="{height * SCALE:.0f}" aria-label="{escape(label)}" '
        f'style="max-width:100%;height:auto">{sprite()}{ground}{body}</svg>'
    )
