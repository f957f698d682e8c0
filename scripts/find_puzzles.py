"""Find the bank of puzzles, and write freecell_widget/course/content/puzzles.csv.

Each deal that is done gets a line in the checkpoint, so a run can be stopped and started again.
"""

import argparse
import csv
import json
import random
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from mining import goals_at, only_parks, random_position, solve_goal

import freecell_widget as fc
from freecell_widget.advice.verdicts import QUICK_STATES, Judge, distinct_moves
from freecell_widget.advice.wording import clause
from freecell_widget.course import themes, tight
from freecell_widget.course.goals import Goal
from freecell_widget.formats import board_code
from freecell_widget.grading import catalog
from freecell_widget.model.cards import spell

FILE = Path(themes.__file__).parent / "content/puzzles.csv"
PER_THEME, PER_LEVEL, MOST_MOVES = 170, 80, 4
ENDGAME_CARDS, ENDGAME_SHARE = 30, 0.14
LEAST_CHANCES = {"easy": 0.75, "normal": 0.35, "hard": 0.0}
MOVES = {"easy": range(2, 5), "normal": range(2, 5), "hard": range(3, 5)}
THEME_OF_GOAL = {"empty": "column", "cells": "cells", "win": "endgame"}
Row = dict[str, Any]


def level_of(board: fc.Board) -> str:
    return next(level for level, least in LEAST_CHANCES.items() if fc.win_chance(board) >= least)


def theme_of(goal: Goal, ways: list[fc.Line]) -> tuple[str, str]:
    """Return the theme that every way has, and its idea in words."""
    shared = (name for name, idea in themes.IDEAS.items() if all(map(idea, ways)))
    name = next(shared, "")
    return THEME_OF_GOAL.get(goal.kind, name), themes.IDEAS[name](ways[0]) if name else ""


def row(theme: str, goal: Goal, way: fc.Line, idea: str) -> Row:
    code = board_code.encode(way.start)
    return {
        "id": f"p{zlib.crc32(code.encode()) % 10**6:06}",
        "theme": theme,
        "level": level_of(way.start),
        "chance": round(100 * fc.win_chance(way.start)),
        "board": code,
        "goal": goal.kind,
        "cards": spell(goal.cards) if goal.kind == "home" else "",
        "cells": goal.cells,
        "moves": "" if theme == "escape" else way.move_count,
        "solution": str(way),
        "idea": idea,
    }


def counted_puzzle(board: fc.Board, goal: Goal, themes_wanted: set[str]) -> Row | None:
    """Return a puzzle that takes thought, has few right first moves, and whose answer is good."""

    def is_wanted(way: fc.Line) -> bool:
        theme, idea = theme_of(goal, [way])
        is_apt = theme == "way-out" or not (goal.cells and goal.cards)
        return (
            bool(idea)
            and is_apt
            and theme in themes_wanted
            and way.move_count > 1
            and not only_parks(way)
        )

    if (problem := solve_goal(board, goal, MOST_MOVES, is_wanted)) is None:
        return None
    way, (theme, idea) = problem.ways[0], theme_of(goal, problem.ways)
    is_good = (
        theme in themes_wanted
        and idea
        and 3 * len({other.moves[0] for other in problem.ways}) <= len(distinct_moves(board))
        and way.move_count in MOVES[level_of(board)]
        and fc.win_chance(way.end) >= fc.win_chance(board) - 0.05
    )
    return row(theme, goal, way, idea) if is_good else None


def escape_puzzle(board: fc.Board, judge: Judge) -> Row | None:
    """Return a puzzle in which few moves win, and lead on to a card that another shuts in."""
    options = distinct_moves(board)
    share = len(options) >= tight.FEWEST_CHOICES and tight.winning_share(board, judge, 1 / 2)
    if not share:
        return None
    line, losing = fc.solve(board, goal="natural").solution, round((1 - share) * len(options))
    for move, after in options.items():
        if judge(after) == "unsolvable" and len(distinct_moves(after)) > 1:
            for card in judge.obstacle(after).cards[:3]:
                stop = next(at for at, b in enumerate(line.boards) if b.is_home(card))
                way = fc.Line(board, line.moves[:stop])
                if 2 <= way.move_count <= 6 and way.end.free_cells + way.end.empty_columns:
                    idea = (
                        f"Of the {len(options)} moves here, {losing} lose. If you "
                        f"{clause(board, move)}, the {card.label} can never be uncovered."
                    )
                    return row("escape", Goal.of("home", board, [card]), way, idea)
    return None


def positions(number: int, rng: random.Random, judge: Judge) -> Iterator[fc.Board]:
    """Yield positions with little room: some from a deal, and some later ones that are laid out."""
    careless = list(tight.careless_positions(fc.deal(number), rng, judge, 50))
    yield from rng.sample(careless, min(len(careless), 4))
    yield from (late_position(rng, free=rng.choice([0, 0, 1, 1, 2])) for _ in range(12))


def late_position(rng: random.Random, free: int, heights: tuple[int, int] = (1, 7)) -> fc.Board:
    height = rng.randint(*heights)
    home = [max(height + rng.randint(-2, 2), 0) for _ in range(4)]
    return random_position(rng, fc.FREECELL, home, free, spaces=0)


def puzzles_of(number: int, wanted: set[tuple[str, str]]) -> list[Row]:
    rng, judge, rows = random.Random(number), Judge(QUICK_STATES), []
    themes_wanted = {theme for theme, _ in wanted}
    for board in positions(number, rng, judge):
        if board.is_won or judge(board) != "solved":
            continue
        goals = [
            g for g in goals_at(board) if THEME_OF_GOAL.get(g.kind, "") in {"", *themes_wanted}
        ]
        others = (counted_puzzle(board, goal, themes_wanted) for goal in reversed(goals))
        found = filter(None, others)
        rows += islice((r for r in found if (r["theme"], r["level"]) in wanted), 1)
    for theme in sorted(themes_wanted & {"escape", "endgame", "parts"}):
        found = filter(None, rare_puzzles(theme, rng, judge))
        rows += islice((r for r in found if (r["theme"], r["level"]) in wanted), 2)
    return rows


def endgames_of(number: int) -> list[Row]:
    """Return puzzles of any theme that have few cards left."""
    rng = random.Random(number)
    boards = [late_position(rng, rng.randint(0, 1), (6, 7)) for _ in range(12)]
    found = (
        counted_puzzle(board, goal, set(themes.THEMES) - {"building"})
        for board in boards
        if 16 <= board.cards_left <= ENDGAME_CARDS and fc.win_chance(board)
        for goal in reversed(goals_at(board))
    )
    return list(islice(filter(None, found), 2))


def is_endgame(row: Row) -> bool:
    return board_code.decode(row["board"]).cards_left <= ENDGAME_CARDS


def is_too_plain(row: Row) -> bool:
    """Two cards that each go straight onto another are no puzzle."""
    return row["theme"] == "building" and row["moves"] == 2


def rare_puzzles(theme: str, rng: random.Random, judge: Judge) -> Iterator[Row | None]:
    """Try many positions, most of which are quick to rule out."""
    for _ in range(20 if theme == "endgame" else 200):
        board = (
            late_position(rng, rng.randint(0, 1), (7, 8))
            if theme == "endgame"
            else late_position(rng, 1)
        )
        if theme == "escape":
            yield escape_puzzle(board, judge)
        elif theme == "endgame" and 16 <= board.cards_left <= ENDGAME_CARDS:
            yield counted_puzzle(board, Goal.of("win", board), {theme})
        for name, cards in board.piles.items() if theme == "parts" else ():
            size = len(board.run(name))
            if len(cards) > size > max(board.run_limit(), 2) and board.is_next(cards[-size - 1]):
                yield counted_puzzle(board, Goal.of("home", board, [cards[-size - 1]]), {theme})


def still_wanted(rows: list[Row]) -> set[tuple[str, str]]:
    by_theme, by_level = (
        Counter(r["theme"] for r in rows),
        Counter((r["theme"], r["level"]) for r in rows),
    )
    return {
        (theme, level)
        for theme in themes.THEMES
        for level in LEAST_CHANCES
        if by_theme[theme] < PER_THEME
        and (theme == "endgame" or by_level[theme, level] < PER_LEVEL)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--minutes", type=float, default=30, help="stop after this long")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    args.checkpoint.touch()
    done = dict(
        json.loads(line) for line in args.checkpoint.read_text().splitlines() if line.endswith("]]")
    )
    deals = zip(catalog.deals_of(fc.Level.HARD), catalog.deals_of(fc.Level.NORMAL), strict=False)
    waiting = (number for pair in deals for number in pair if number not in done)
    end = time.monotonic() + 60 * args.minutes
    with ProcessPoolExecutor(args.workers) as pool, args.checkpoint.open("a") as file:
        while True:
            rows = list({r["id"]: r for found in done.values() for r in found}.values())
            rows = [r for r in rows if not is_too_plain(r)]
            print(
                len(done), "deals:", len(rows), dict(Counter(r["theme"] for r in rows)), flush=True
            )
            wanted, batch = still_wanted(rows), list(islice(waiting, 20))
            if not (wanted and batch) or time.monotonic() > end:
                break
            lacks_endgames = sum(map(is_endgame, rows)) < ENDGAME_SHARE * len(rows)
            find = endgames_of if lacks_endgames else partial(puzzles_of, wanted=wanted)
            for number, found in zip(batch, pool.map(find, batch), strict=True):
                done[number] = found
                print(f"\n{json.dumps([number, found])}", end="", file=file, flush=True)
    with FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(sorted(rows, key=lambda r: r["id"]))


if __name__ == "__main__":
    main()
