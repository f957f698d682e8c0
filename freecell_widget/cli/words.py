"""This is the answer as a terminal shows it, to a person who makes the moves in another app."""

import shutil
import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from ..advice.answer_wording import explanation, headline, turns_of, way_back_text
from ..advice.answers import answer_of, way_back
from ..model.board import Board, pile_name
from ..model.cards import DECK
from ..model.english import counted
from ..model.line import Line
from ..model.rules import CELL_NAMES, FREECELL
from ..model.setup import Setup
from ..solver.result import Result, Verdict

WIDEST = 100
HOW_TO_GO_BACK = (
    "To find a position that can be won, add --earlier with the deal's number, or with a "
    "screenshot or a file of an earlier position."
)


def answer_in_words(result: Result, earlier: Board | None) -> str:
    """Return the verdict, the cards that it is about, and then the plan or the way back."""
    board = result.board
    found = answer_of(Setup.of(board), result)
    game = [] if board.rules == FREECELL else [f"The game is {board.rules.name}."]
    is_plain = result.goal == "natural" and result.verdict == Verdict.SOLVED
    details = explanation(found) if result.verdict != Verdict.UNKNOWN else []
    if not is_plain and result.verdict != Verdict.UNSOLVABLE:
        details.insert(0, result.summary)
    parts = [_filled(" ".join([headline(found), *game, *details])), _diagram(board)]
    if found.plan and not board.is_won:
        parts += _stages(found.plan)
    elif result.verdict == Verdict.UNSOLVABLE and earlier:
        back = way_back(earlier, board)
        parts.append(_filled(" ".join(way_back_text(back))))
        parts += [_diagram(back.board)] if back.board else []
    elif result.verdict == Verdict.UNSOLVABLE and board.number is None:
        parts.append(_filled(HOW_TO_GO_BACK))
    return "\n\n".join(parts)


def _diagram(board: Board) -> str:
    """Return the cards as they lie on a screen, so that a misread one is seen."""
    home = [DECK[4 * rank - 4 + suit] for suit, rank in enumerate(board.foundations) if rank]
    rows = [
        [str(number) for number in range(1, len(board.columns) + 1)],
        *([card.label if card else "" for card in row] for row in zip_longest(*board.columns)),
    ]
    cells = " ".join(card.label if card else "-" for card in board.cells)
    top = f"  Cells: {cells or 'none'}    Home: {' '.join(card.label for card in home) or 'none'}"
    return "\n".join([top, *("".join(f"{word:>5}" for word in row).rstrip() for row in rows)])


def _stages(plan: Line) -> Iterator[str]:
    moves = plan.move_count
    if moves:
        parks = any(move.target in CELL_NAMES for move in plan.moves)
        legend = " To park a card is to move it to a free cell." * parks
        yield _filled(f"The plan has {counted(moves, 'move')}.{legend}")
    stage, lines = "", list[str]()
    for turn in turns_of(plan):
        if turn.stage != stage:
            yield from ["\n".join(lines)] if lines else []
            stage, lines = turn.stage, [turn.stage]
        source = plan.moves[turn.start].source
        place = "Cell" if source in CELL_NAMES else pile_name(source).capitalize()
        label = f"{turn.number:>4}. {place:<10}" if turn.number else ""
        lines.append(_filled(f"{turn.text} {turn.aside}", label))
    yield "\n".join(lines)


def _filled(text: str, label: str = "") -> str:
    width = min(shutil.get_terminal_size().columns - 1, WIDEST)
    return textwrap.fill(
        text, max(width, 40), initial_indent=label, subsequent_indent=" " * len(label)
    )
