"""How the simulated player compares with people.

Usage: python benchmarks/human_likeness.py HARD_DEALS SOLUTIONS

The first file has the numbers of deals that players find hard. The player was tuned on every other
one, from the first, and is measured here on the rest. The second has players' solutions, each
after a line that starts with "#" and its deal number.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import mean

import freecell_widget as fc
from freecell_widget.advice.verdicts import distinct_moves
from freecell_widget.model.line import moves_home
from freecell_widget.solver.chance import simulated_games
from freecell_widget.solver.macro_moves import card_and_destination


def pairs_told_apart(hardness: Callable[[int], float], hard: list[int], usual: list[int]) -> float:
    ours, others = list(map(hardness, hard)), list(map(hardness, usual))
    return mean((one > other) + (one == other) / 2 for one in ours for other in others)


def first_choice(board: fc.Board) -> tuple[int, int] | None:
    """Return the card and destination with which most of the simulated games begin."""
    moves = simulated_games(board)[["first_card", "first_onto"]].tolist()
    counts = Counter(move for move in moves if move[0] >= 0)
    return max(counts, key=counts.__getitem__, default=None)


if __name__ == "__main__":
    hard = list(map(int, Path(sys.argv[1]).read_text().split()))[1::2]
    usual = random.Random(2).sample(range(1, 32_001), 1_000)
    levels = ["easy", "normal", "hard", "unsolvable"]
    measures = {
        "win chance": lambda number: -fc.win_chance(number),
        "level": lambda number: levels.index(fc.difficulty(number).level),
        "fewest cells": lambda number: fc.difficulty(number).cells,
    }
    for name, hardness in measures.items():
        print(f"{name}: {pairs_told_apart(hardness, hard, usual):.1%} of pairs")
    agreed, by_luck = [], []
    for entry in re.finditer(r"(?s)#(\d+).*?(?=\n#|\Z)", Path(sys.argv[2]).read_text()):
        with suppress(ValueError):
            line = fc.read_line(entry[0], int(entry[1]))
            for board, move in list(zip(line.boards, line.moves, strict=False))[:60:3]:
                if move.target != "h" and not any(moves_home(board)):
                    agreed.append(first_choice(board) == card_and_destination(board, move))
                    by_luck.append(1 / len(distinct_moves(board)))
    print(f"first choice: {mean(agreed):.1%} of {len(agreed):,} moves, by luck {mean(by_luck):.1%}")
