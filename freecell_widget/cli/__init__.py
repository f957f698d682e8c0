"""This is the `freecell` command."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from ..model.errors import FreeCellError
from .exit_codes import BAD_INPUT, CRASHED, INTERRUPTED, SOLVED
from .lab import open_lab
from .parser import make_parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code."""
    parser = make_parser()
    args, others = parser.parse_known_args(argv)
    if others and args.run is not open_lab:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    args.others = others
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows console may lack the suit signs.
        sys.stdout.reconfigure(errors="replace")
    try:
        code: int = args.run(args)
        sys.stdout.flush()
        return code
    except Exception as error:
        if _is_closed_pipe(error):  # The reader, such as `head`, has had enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return SOLVED
        if isinstance(error, FreeCellError | OSError) and not isinstance(error, ChildProcessError):
            print(f"freecell: {error}", file=sys.stderr)
            return BAD_INPUT
        # Left to Python, a crash would exit with 1, which claims a proof.
        cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
        print(f"freecell: failed with {cause}", file=sys.stderr)
        return CRASHED
    except KeyboardInterrupt:
        return INTERRUPTED


def _is_closed_pipe(error: Exception) -> bool:
    closed = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in closed and not error.filename
