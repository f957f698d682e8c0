"""What values show in a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ..model.board import Board, title
from ..model.cards import DECK, SUITS, Card, counted
from ..model.line import Line, notation
from ..model.rules import CELL_NAMES, HOME, Rules
from .cards import COLOURS, HEIGHT, PAPER, WIDTH, sprite

if TYPE_CHECKING:
    from ..analysis.difficulty import Difficulty
    from ..solver.result import Result
    from ..solver.textbook.checking import HeuristicCheck

FELT = "#17694a"
# Dark enough for white text, and apart for the colour-blind.
LEVEL_COLOURS = {
    "easy": "#1d8468",
    "normal": "#4577bd",
    "hard": "#c4570f",
    "unsolvable": "#a02c66",
    "unknown": "#70767d",
}
GAP, MARGIN, FAN = 14, 24, 36
SCALE = 0.56  # pixels for each unit
MAX_MOVES_SHOWN = 150
_FONT = 'font-family="system-ui,sans-serif"'


def board_svg(board: Board) -> str:
    """The board as an SVG document."""
    return document(*_table(board), label=str(board))


def line_svg(line: Line) -> str:
    """The start board with the moves under it, each as its card and its notation."""
    width, height, body = _table(line.start)
    heading = f"{counted(line.move_count, 'move')}, {counted(line.step_count, 'single-card step')}"
    heading += " · wins" if line.end.is_won else ""
    if len(line.moves) > MAX_MOVES_SHOWN:
        heading += f" · the first {MAX_MOVES_SHOWN} are shown"
    parts = [f'<text x="{MARGIN}" y="{height + 16}" font-size="25" fill="#fff">{heading}</text>']
    across, top = (width - 2 * MARGIN) // 108, height + 36
    step = (width - 2 * MARGIN + 6) / across
    shown = list(zip(line.boards, line.moves[:MAX_MOVES_SHOWN], strict=False))
    for index, (board, move) in enumerate(shown):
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


def result_html(result: Result) -> str:
    """The verdict, the cost and the moves."""
    stats = result.stats
    seconds = f"{stats.seconds:.2f} s" if stats.seconds >= 1 else f"{stats.seconds * 1e3:.3g} ms"
    facts = {
        "goal": result.goal,
        "states expanded": f"{stats.expanded:,}",
        "states stored": f"{stats.stored:,}",
        "time": seconds,
        "peak memory": f"{stats.peak_memory / 2**20:,.1f} MiB",
    }
    colour = {"solved": "#1b7f4f", "unsolvable": "#c22f3d", "unknown": "#8a6a12"}[result.verdict]
    moves = str(result.solution or "")
    return card_html(result.board, result.verdict, colour, result.summary, facts, moves)


def difficulty_html(difficulty: Difficulty) -> str:
    """The level, what is proved, and the features that hint at why."""
    features, solution = difficulty.features, difficulty.solution
    facts = {
        "cards over the aces": str(features.ace_depth),
        "cards over the twos": str(features.two_depth),
        "cards over a lower one": str(features.covering),
    }
    if solution:
        facts["moves in a short solution"] = str(solution.move_count)
    level = difficulty.level
    return card_html(
        difficulty.board, level.capitalize(), LEVEL_COLOURS[level], difficulty.summary, facts
    )


def card_html(
    board: Board, badge: str, colour: str, summary: str, facts: dict[str, str], code: str = ""
) -> str:
    """A small card of facts about a board, in the notebook's own colours."""
    cells = "".join(
        f'<div style="display:inline-block;margin:8px 22px 0 0"><b>{escape(value)}</b><br>'
        f'<span style="opacity:.7;font-size:12px">{escape(name)}</span></div>'
        for name, value in facts.items()
    )
    moves = f'<div style="margin-top:10px;font:12px/1.6 monospace;opacity:.8">{escape(code)}</div>'
    return (
        '<div style="max-width:600px;padding:12px 16px;border:1px solid #8884;border-radius:10px;'
        'font:14px/1.4 system-ui,sans-serif">'
        f'<span style="background:{colour};color:#fff;padding:2px 10px;border-radius:10px;'
        f'margin-right:8px;font-weight:600">{escape(badge)}</span><b>{escape(title(board))}</b>'
        f'<div style="margin-top:8px">{escape(summary)}</div>{cells}{moves if code else ""}</div>'
    )


def check_html(check: HeuristicCheck) -> str:
    """The finding, with the position and its shortest win as cards."""
    if check.solution is None:
        return f"<p>{escape(check.summary)}</p>"
    return f"<p><b>{escape(check.summary)}</b></p>{line_svg(check.solution)}"


def _spots(rules: Rules) -> tuple[int, dict[str, tuple[int, int]]]:
    """The table's width, and the corner of each pile. A foundation is named by its suit."""
    slots, pitch = max(rules.columns, rules.cells + 4), WIDTH + GAP
    left, top = MARGIN + (slots - rules.columns) * pitch // 2, MARGIN + HEIGHT + 2 * GAP
    spots = {
        name: (MARGIN + at * pitch, MARGIN) for at, name in enumerate(CELL_NAMES[: rules.cells])
    }
    spots |= {suit: (MARGIN + (slots - 4 + at) * pitch, MARGIN) for at, suit in enumerate(SUITS)}
    spots |= {str(at + 1): (left + at * pitch, top) for at in range(rules.columns)}
    return 2 * MARGIN + slots * pitch - GAP, spots


def card_spots(board: Board) -> dict[Card, tuple[int, int]]:
    """The corner of every card, in the order in which to draw them."""
    spots = _spots(board.rules)[1]
    places = {card: spots[card.suit] for card in DECK if board.is_home(card)}
    for name, cards in board.piles.items():
        places |= {c: (spots[name][0], spots[name][1] + at * FAN) for at, c in enumerate(cards)}
    return places


def empty_table(rules: Rules, longest: int) -> tuple[int, int, str]:
    """The width, the height and the slots of a table with room for columns this long."""
    width, spots = _spots(rules)
    parts = []
    for name, (x, y) in spots.items():
        parts.append(
            f'{_shape(x, y)} fill="#000" fill-opacity=".14" stroke="#fff" stroke-opacity=".3"/>'
        )
        if name in SUITS:
            where = f"matrix(2 0 0 2 {x + WIDTH // 2} {y + HEIGHT // 2})"
            parts.append(f'<use href="#fc-{name}" fill="#fff" opacity=".25" transform="{where}"/>')
    return width, spots["1"][1] + max(longest - 1, 0) * FAN + HEIGHT + MARGIN, "".join(parts)


def _table(board: Board) -> tuple[int, int, str]:
    width, height, slots = empty_table(board.rules, max(map(len, board.columns)))
    on_top = {spot: card for card, spot in card_spots(board).items()}
    return width, height, slots + "".join(card_svg(*spot, card) for spot, card in on_top.items())


def _shape(x: int, y: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="9"'


def card_svg(x: int, y: int, card: Card) -> str:
    face = f'<use href="#fc-{card}" x="{x}" y="{y}" color="{COLOURS[card.suit]}"/>'
    return f'{_shape(x, y)} fill="{PAPER}" stroke="#8b948e" stroke-width="1.5"/>{face}'


def document(width: int, height: int, body: str, *, label: str, felt: bool = True) -> str:
    ground = f'<rect width="{width}" height="{height}" rx="18" fill="{FELT}"/>' * felt
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * SCALE:.0f}" height="{height * SCALE:.0f}" aria-label="{escape(label)}" '
        f'style="max-width:100%;height:auto">{sprite()}{ground}{body}</svg>'
    )
