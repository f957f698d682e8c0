"""Find the positions of the lessons, and write freecell_widget/course/content/positions.json.

In each, a move that goes against the tip is proved to lose, and following the tip is proved to win.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import freecell_widget as fc
from freecell_widget.advice import move_kinds
from freecell_widget.advice.mistakes import LESSON_OF
from freecell_widget.advice.move_kinds import move_kind
from freecell_widget.advice.tips import TITLES
from freecell_widget.advice.verdicts import Judge, distinct_moves
from freecell_widget.course import lessons
from freecell_widget.course.task import Task
from freecell_widget.grading import catalog
from freecell_widget.grading.levels import Level
from freecell_widget.model.cards import spell
from freecell_widget.model.line import moves_home
from freecell_widget.model.notation import notation

FILE = Path(lessons.__file__).parent / "content/positions.json"
Found = tuple[str, str, int | None, list[fc.Card], fc.Move | None]


def wins_by(board: fc.Board, judge: Judge, **task: Any) -> bool:
    """Whether the task needs all its moves, and has an answer that keeps the win."""
    with suppress(ValueError):
        line = Task(board=board, title="", **task).solution
        return line.move_count == task["max_moves"] and judge(line.end) == "solved"
    return False


def candidates(board: fc.Board, wanted: set[str]) -> Iterator[Found]:
    """The lessons that this position could teach: name, goal, moves, highlight, tempting move."""
    if board.cards_left <= 16:
        if board.cards_left >= 9 and not fc.Game(board).can_finish:
            yield "rules", "win", None, [c for c in board.next_cards if board.depth(c)], None
        return
    judge, options = Judge(6_000), distinct_moves(board)
    for move, after in options.items():
        name, goal, moves, cards = tempts(board, move)
        if name not in wanted or judge(after) != "unsolvable":
            continue
        if moves:
            if wins_by(board, judge, goal=goal, max_moves=moves, highlight=tuple(cards)):
                yield name, goal, moves, cards, move
            continue
        # The demonstration must heed the tip. Most moves must lose, but
        # that is too much to ask where a column is empty.
        alive = [other for other in options if judge(options[other]) != "unsolvable"]
        shown = move_kind(board, fc.solve(board).solution.moves[0])
        heeded = LESSON_OF.get(shown) != name and shown != move_kinds.PARK
        # A card in sequence can always be parked and taken back, so cells get no such rule.
        heeded &= name == "cells" or all(LESSON_OF.get(move_kind(board, m)) != name for m in alive)
        sharp = 2 * len(alive) <= len(options) or name == "kings"
        if heeded and sharp and len(options) >= 5:
            yield name, goal, moves, cards, move


def tempts(board: fc.Board, move: fc.Move) -> tuple[str, str, int | None, list[fc.Card]]:
    """The lesson for which the move has the right look, or "" for none."""
    source, onto = board.piles[move.source], board.piles.get(move.target, ())
    card, kind = source[-move.count], move_kind(board, move)
    aces = sorted((card for card in board.next_cards if card.rank == 1), key=board.depth)
    if kind == move_kinds.LAST_CELL:
        return "cells", "keep", None, [card, *filter(None, board.cells)]
    if kind == move_kinds.KING:
        return "kings", "keep", None, [card]
    if kind == move_kinds.OVER_LOW:
        return "runs", "keep", None, [card, *filter(board.is_next, onto)]
    if len(onto) == 2 == min(map(len, board.columns)):
        return "columns", "empty", 2, list(onto)
    shallow = len(aces) >= 3 and board.depth(aces[0]) == 2 < board.depth(aces[1])
    if shallow and aces[0] not in source and any(ace in source for ace in aces):
        return "aces", "home", 2, aces
    if kind in (move_kinds.UNPARK, move_kinds.OTHER) and len(distinct_moves(board.play(move))) >= 6:
        return "undo", "keep", None, [card]
    return "", "", None, []


def main() -> None:
    found: dict[str, Any] = {}
    for number in [*catalog.needing_all_cells(), *catalog.deals_of(Level.HARD)]:
        line, taken = fc.solve(number, effort=0.2).solution, False
        for at, board in enumerate(line.boards):
            wanted = TITLES.keys() - found.keys()
            for name, goal, moves, cards, move in (
                () if any(moves_home(board)) else candidates(board, wanted)
            ):
                if name in wanted and not taken:
                    taken = True  # one lesson from a deal
                    found[name] = {
                        "deal": number,
                        "line": str(fc.Line(line.start, line.moves[:at])),
                        "goal": goal,
                        "max_moves": moves,
                        "highlight": spell(cards),
                        "tempting": move and notation(board, move),
                    }
                    print(name, "from deal", number, flush=True)
        if len(found) == len(TITLES):
            break
    FILE.write_text(json.dumps({name: found[name] for name in TITLES}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
