"""These are the command's options, and its help."""

import argparse
from collections.abc import Callable
from typing import Any

from .. import __version__
from ..formats import boards, solutions
from ..grading.levels import MAX_STATES
from ..solver.solve import MODES
from .commands import (
    check_solution,
    grade_board,
    mark_class,
    print_deal,
    publish_page,
    solve_board,
    survey_boards,
)
from .exit_codes import EXIT_CODES
from .inputs import (
    GAMES,
    RULE_OPTIONS,
    Args,
)
from .lab import open_lab

BOARD_HELP = "a deal number, a file with a board, a screenshot, or - for standard input"


def make_parser() -> argparse.ArgumentParser:
    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    about = "Deal, solve and grade FreeCell, mark a class's work, or play in JupyterLab."
    parser = argparse.ArgumentParser(prog="freecell", description=about, epilog=EXIT_CODES, **style)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="command")

    def command(run: Callable[[Args], int], example: str, *formats: str) -> Callable[..., object]:
        name, text = example.split()[0], run.__doc__ or ""
        epilog = f"example:\n  freecell {example}\n\n{EXIT_CODES if formats else ''}"
        sub = commands.add_parser(
            name, help=text.splitlines()[0], description=text, epilog=epilog, **style
        )
        sub.set_defaults(run=run)
        if formats:
            default = None if "words" in formats else formats[0]
            about = f"default: {default or 'words on a terminal, and otherwise text'}"
            sub.add_argument("--format", choices=formats, default=default, help=about)
            rules = sub.add_argument_group("rules")
            rules.add_argument(
                "--rules", choices=GAMES, help="default: the board's own, or freecell"
            )
            for option, span in RULE_OPTIONS.items():
                rules.add_argument(f"--{option}", type=int, metavar="N", help=span)
        return sub.add_argument

    states: dict[str, Any] = {"type": int, "metavar": "N", "help": "the most states for one search"}
    layout: dict[str, Any] = {"choices": boards.READERS, "help": "of the board; default: detected"}
    add = command(print_deal, "deal 617", "text", "json")
    add("number", type=int, help="1 to 8589934591")
    add = command(
        solve_board, "solve 617 --goal optimal --seconds 10", "text", "words", "json", "csv"
    )
    add("board", nargs="?", default="-", help=BOARD_HELP)
    add("--layout", **layout)
    add(
        "--goal",
        choices=MODES,
        help="any win, few moves, the fewest steps, or a line to imitate "
        "(default: natural in words, and otherwise short)",
    )
    add("--earlier", metavar="BOARD", help="if it is lost, find the way back towards this one")
    add("--effort", type=float, default=1, help="for short: a factor on the time to spend")
    add("--max-states", **states)
    add("--seconds", type=float, help="the most time to take")
    add("--memory-mib", type=int, metavar="N", help="default: 1024, or what is free")
    add = command(check_solution, "check 617 solution.txt", "text", "json", "csv")
    add("board", help=BOARD_HELP)
    add("--layout", **layout)
    add("solution", nargs="?", default="-", help="a file with moves, or - for standard input")
    add("--dialect", choices=solutions.DIALECTS, help="default: detected")
    add = command(grade_board, "grade 617", "text", "json", "csv")
    add("board", nargs="?", default="-", help=BOARD_HELP)
    add("--layout", **layout)
    add("--max-states", default=MAX_STATES, **states)
    add = command(survey_boards, "survey 1-1000 11982 --grade > deals.csv", "csv", "json")
    add(
        "deals",
        nargs="+",
        help="numbers and ranges, - to read them from standard input, or a file of boards",
    )
    add("--goal", choices=MODES, default="fast", help="default: %(default)s")
    add("--chance", action="store_true", help="add how often a simulated player wins")
    add("--grade", action="store_true", help="add the fewest cells and the level")
    add("--max-states", default=4 * MAX_STATES, **states)
    add("--workers", type=int, metavar="N", help="default: all cores")
    add("--checkpoint", metavar="FILE", help="keeps finished rows, to go on from")
    add = command(publish_page, "publish week-1.json --output week-1.html")
    add(
        "source",
        nargs="?",
        help='a deal number, "course", "trainer" or a file (default: the whole app)',
    )
    add("-o", "--output", metavar="FILE", help="default: freecell.html")
    add("--site", metavar="FOLDER", help="write a site that phones can install, in place of a file")
    add("--title", help="the heading of the page")
    add(
        "--pyodide",
        metavar="FOLDER",
        help="a copy of Pyodide, or its address, for use without internet",
    )
    add = command(mark_class, "mark lab.toml download.zip --roster class.csv --output marks/")
    add("assignment", help="an assignment file, or a problem set")
    add("download", nargs="?", help="a course site's ZIP, or a folder")
    add("--roster", metavar="FILE", help="the class in CSV (default: whoever handed in)")
    add("-o", "--output", default="marks", metavar="FOLDER", help="default: %(default)s")
    add("--workers", type=int, metavar="N", help="default: all cores")
    add("--trusted", action="store_true", help="run the code without isolation")
    add("--gradescope", metavar="ZIP", help="write an autograder, in place of marking")
    add = command(open_lab, "lab --folder ~/cards --port 8899")
    add("--folder", help="where your notebooks are (default: FreeCell in your documents)")
    return parser
