"""What values show in a notebook."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ..model.board import Board
from ..model.cards import DECK, SUITS, Card, counted
from ..model.line import Line, notation
from ..model.rules import HOME
from .cards import COLOURS, HEIGHT, PAPER, WIDTH, sprite

if TYPE_CHECKING:
    from ..analysis.difficulty import Difficulty
    from ..solver.result import Result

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
    return _document(*_table(board), label=str(board))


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
    return _document(width, top + rows * 40 + MARGIN - 6, body, label=f"{heading}: {line}")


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
    title = board.rules.name + ("" if board.number is None else f", deal {board.number}")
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
        f'margin-right:8px;font-weight:600">{escape(badge)}</span><b>{escape(title)}</b>'
        f'<div style="margin-top:8px">{escape(summary)}</div>{cells}{moves if code else ""}</div>'
    )


def _table(board: Board) -> tuple[int, int, str]:
    rules = board.rules
    slots = max(rules.columns, rules.cells + 4)
    width = 2 * MARGIN + slots * (WIDTH + GAP) - GAP
    parts = []
    for index, card in enumerate(board.cells):
        parts.append(_place(MARGIN + index * (WIDTH + GAP), MARGIN, card))
    for index, (suit, rank) in enumerate(zip(SUITS, board.foundations, strict=True)):
        x = MARGIN + (slots - 4 + index) * (WIDTH + GAP)
        parts.append(
            f'<use href="#fc-{suit}" fill="#fff" opacity=".25" '
            f'transform="matrix(2 0 0 2 {x + WIDTH // 2} {MARGIN + HEIGHT // 2})"/>'
        )
        parts.append(_place(x, MARGIN, DECK[4 * rank - 4 + index] if rank else None))
    left, top = MARGIN + (slots - rules.columns) * (WIDTH + GAP) // 2, MARGIN + HEIGHT + 2 * GAP
    for index, column in enumerate(board.columns):
        for level, card in enumerate(column or (None,)):
            parts.append(_place(left + index * (WIDTH + GAP), top + level * FAN, card))
    longest = max(1, *map(len, board.columns))
    return width, top + (longest - 1) * FAN + HEIGHT + MARGIN, "".join(parts)


def _place(x: int, y: int, card: Card | None) -> str:
    shape = f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="9"'
    if card is None:
        return f'{shape} fill="#000" fill-opacity=".14" stroke="#fff" stroke-opacity=".3"/>'
    face = f'<use href="#fc-{card}" x="{x}" y="{y}" color="{COLOURS[card.suit]}"/>'
    return f'{shape} fill="{PAPER}" stroke="#8b948e" stroke-width="1.5"/>{face}'


def _document(width: int, height: int, body: str, *, label: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * SCALE:.0f}" height="{height * SCALE:.0f}" aria-label="{escape(label)}" '
        f'style="max-width:100%;height:auto">{sprite()}'
        f'<rect width="{width}" height="{height}" rx="18" fill="{FELT}"/>{body}</svg>'
    )
