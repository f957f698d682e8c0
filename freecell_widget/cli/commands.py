"""Each of these does one command. Its docstring is its help."""

import csv
import json
import os
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..advice.answers import numbered
from ..formats import solutions
from ..formats.board_forms.structured import as_json
from ..formats.board_lists import read_boards
from ..formats.text import most_bytes, text_of
from ..grading.difficulty import difficulty
from ..grading.levels import Level
from ..model.arguments import whole_number
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.line import length
from ..solver.limits import MIN_MEMORY
from ..solver.solve import Mode, solve
from .exit_codes import SOLVED, UNKNOWN, UNSOLVABLE
from .inputs import Args, board_of, default_rules, rules_of, source_of, with_options
from .words import answer_in_words


def print_deal(args: Args) -> int:
    """Print a numbered deal."""
    board = deal(args.number, rules=rules_of(args))
    _print(args, str(board), as_json(board))
    return SOLVED


def solve_board(args: Args) -> int:
    """Find a win, or prove that there is none.

    A terminal gets the plan in words, and a pipe or a file gets standard notation."""
    in_words = args.format == "words" or (
        args.format is None and (args.earlier is not None or sys.stdout.isatty())
    )
    if args.earlier is not None and not in_words:
        raise FreeCellError("--earlier goes only with --format words.")
    if args.board == args.earlier == "-":
        raise FreeCellError("Only one of the two positions can come from standard input.")
    memory = args.memory_mib
    if memory is not None:
        memory = whole_number(memory, "--memory-mib", MIN_MEMORY >> 20) << 20
    limits = {"max_states": args.max_states, "seconds": args.seconds, "memory": memory}
    board = board_of(args, args.board)
    goal: Mode = args.goal or ("natural" if in_words else "short")
    earlier = None if args.earlier is None else board_of(args, args.earlier)
    result = solve(numbered(board) if in_words else board, goal=goal, effort=args.effort, **limits)
    code = {"solved": SOLVED, "unsolvable": UNSOLVABLE, "unknown": UNKNOWN}[result.verdict]
    if in_words:
        print(answer_in_words(result, earlier))
        return code
    line = result.solution
    facts = {
        "rules": result.board.rules.name,
        "verdict": result.verdict,
        "solution": line and str(line),
        "moves": result.move_count,
        "steps": line and line.step_count,
        "optimal": result.is_optimal,
        "lower_bound": result.lower_bound,
        "limit": result.limit,
    }
    text = f"# {result.board.rules.name}. {result.summary}\n{textwrap.fill(str(line or ''))}"
    _print(args, text.rstrip(), facts | asdict(result.stats))
    return code


def check_solution(args: Args) -> int:
    """Replay a solution, and say whether it wins."""
    if args.board == args.solution == "-":
        raise FreeCellError("Only one of the board and the solution can come from standard input.")
    board = board_of(args, args.board)
    source = source_of(args.solution, most_bytes(solutions.MAX_CHARACTERS))
    line = solutions.read_line(source, board, dialect=args.dialect)
    wins, moves, steps = line.end.is_won, line.move_count, line.step_count
    text = f"{'It wins in' if wins else 'It is legal, but has not won after'} {length(line)}."
    _print(args, text, {"wins": wins, "moves": moves, "steps": steps, "solution": str(line)})
    return SOLVED if wins else UNSOLVABLE


def grade_board(args: Args) -> int:
    """Find the fewest free cells that solve a board, and its level."""
    found = difficulty(board_of(args, args.board), max_states=args.max_states)
    low, high = found.bounds
    facts = {"level": found.level, "cells": found.cells, "cells_low": low, "cells_high": high}
    _print(args, f"{found.level.capitalize()}. {found.summary}", facts | asdict(found.features))
    return {Level.UNSOLVABLE: UNSOLVABLE, Level.UNKNOWN: UNKNOWN}.get(found.level, SOLVED)


def survey_boards(args: Args) -> int:
    """Solve or grade many deals, on all cores.

    The exit code is 3 if any verdict is unknown, and otherwise 0."""
    from ..grading.survey import survey
    from ..grading.survey_deals import MAX_DEALS

    words = " ".join(args.deals)
    if words == "-":
        words = text_of(source_of("-", 24 * MAX_DEALS), 24 * MAX_DEALS)
    is_file = os.path.isfile(words) and any(map(str.isalpha, words))  # noqa: PTH113
    ranges = [] if is_file else list(_ranges(words))
    if sum(map(len, ranges)) > MAX_DEALS:
        raise FreeCellError(f"A survey takes at most {MAX_DEALS:,} deals. Split it into several.")
    names = "goal", "grade", "chance", "max_states", "workers", "checkpoint"
    options = {name: getattr(args, name) for name in names}
    deals: Iterator[int | Board] = (number for span in ranges for number in span)
    if is_file:
        deals = (with_options(args, b) for b in read_boards(Path(words), None, default_rules(args)))
    frame = survey(deals, rules=rules_of(args), **options)
    if is_file:
        frame["board"] = frame.index + 1
    if args.format == "json":
        print(frame.to_json(orient="records"))
    else:
        frame.to_csv(sys.stdout, index=False, lineterminator="\n")
    return UNKNOWN if (frame.verdict == "unknown").any() else SOLVED


def publish_page(args: Args) -> int:
    """Write a web page that needs nothing installed.

    A file may hold a study, a lesson, a puzzle, a problem set, a game or a board."""
    from ..web.publish import publish

    is_site = args.site is not None
    if is_site and args.output is not None:
        raise FreeCellError("Give either --output for one file, or --site for a folder.")
    path = next(name for name in (args.site, args.output, "freecell.html") if name is not None)
    publish(args.source, path, title=args.title, pyodide=args.pyodide, site=is_site)
    if is_site:
        print(f"Wrote a site in {path}. Put its files on a web server that has an https address.")
    else:
        print(f"Wrote {path}. Open it in a browser. For iPhones, write a site with --site.")
    return SOLVED


def mark_class(args: Args) -> int:
    """Mark a class's code or answers, and write a sheet and feedback.

    After an interruption, the same command goes on where it stopped."""
    from ..marking.assignment import Assignment

    if (args.download is None) == (args.gradescope is None):
        raise FreeCellError("Give either the download to mark, or --gradescope.")
    assignment = Assignment(args.assignment)
    if args.gradescope is not None:
        assignment.write_autograder(args.gradescope, trusted=args.trusted)
        print(f"Wrote {args.gradescope}. Upload it to Gradescope as the autograder.")
        return SOLVED
    options = {name: getattr(args, name) for name in ("roster", "output", "trusted", "workers")}
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
        marks = assignment.mark(args.download, **options)
    print(assignment.title, marks.summary, sep="\n")
    for sheet in (marks.sheet[marks.sheet.status != "marked"], marks.unmatched):
        for row in sheet.itertuples():
            line = f"  {row.status!s:<10}{row.id!s}  {row.name!s}  {row.note!s}"
            print("".join(filter(str.isprintable, line))[:160].rstrip())
    print(f"Wrote {Path(args.output, 'marks.csv')}. Open {Path(args.output, 'class.html')} first.")
    return SOLVED


def _ranges(text: str) -> Iterator[range]:
    for word in text.split():
        match = re.fullmatch(r"(\d{1,12})(?:-(\d{1,12}))?", word)
        if match is None or int(match[2] or match[1]) < int(match[1]):
            raise FreeCellError(f"{word[:30]!r} is not a deal number, nor a range such as 1-1000.")
        yield range(int(match[1]), int(match[2] or match[1]) + 1)


def _print(args: Args, text: str, facts: dict[str, Any]) -> None:
    if args.format == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows([facts.keys(), facts.values()])
    else:
        print(json.dumps(facts) if args.format == "json" else text)
