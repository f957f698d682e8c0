"""This module says why a student's search gave no win."""

import sys
import sysconfig
import traceback
from pathlib import Path

SUBMISSION = "submission.py"  # This is what a traceback calls the file that is being marked.
GAVE_UP = "It gave up: it returned no plan."
_NOT_THEIRS = (
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen ",
)


def describe(error: BaseException) -> str:
    """Return an exception as a sentence, with the last of the student's lines that it passed."""
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno))
    theirs = [(name, line) for name, line in frames if not name.startswith(_NOT_THEIRS)]
    where = f" in line {theirs[-1][1]}{_place(theirs[-1][0])}" if theirs else ""
    if isinstance(error, SystemExit):
        return f"It called exit({'' if error.code is None else repr(error.code)}){where}."
    cause = error.msg if isinstance(error, SyntaxError) else error
    return f"{type(error).__name__}{where}: {cause}".removesuffix(": ")


def limit_cause(limit: str | None, max_states: int | None, seconds: float | None) -> str:
    """Return why a search has the verdict "unknown"."""
    if limit == "max_states" and max_states:
        return f"The limit on states was reached: {max_states:,}."
    if limit == "seconds" and seconds:
        return f"The time ran out after {seconds:g} s."
    return "The memory ran out." if limit == "memory" else GAVE_UP


def _place(filename: str) -> str:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    name_of = shell and getattr(shell.compile, "format_code_name", None)  # Colab's has none.
    if name_of and (cell := name_of(filename)):
        return f" of cell {cell[1]}"
    return "" if filename == SUBMISSION else f" of {Path(filename).name}"
