"""The command ends with one of these codes."""

SOLVED, UNSOLVABLE, BAD_INPUT, UNKNOWN, CRASHED, INTERRUPTED = 0, 1, 2, 3, 4, 130
EXIT_CODES = """exit codes:
  0  done: solved, or the solution wins
  1  proved unsolvable, or the solution is legal but does not win
  2  bad input, an illegal move included
  3  unknown: a limit ended the search
  4  the program itself failed"""
