"""This module turns arguments into rules and boards."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from ..formats import boards
from ..formats.files import checked_path
from ..formats.text import read_file, text_of
from ..model.board import Board
from ..model.dealing import deal
from ..model.rules import CELL_NAMES, FREECELL, NAMED, Rules
from ..screenshots import MAX_BYTES, is_picture, read_board

GAMES = {names.option: rules for rules, names in NAMED.items()}
RULE_OPTIONS = {"columns": "4 to 10", "cells": "0 to 10", "ranks": "1 to 13"}
Args = argparse.Namespace


def rules_of(args: Args, base: Rules = FREECELL) -> Rules:
    base = GAMES.get(args.rules, base)
    changes = {n: getattr(args, n) for n in RULE_OPTIONS if getattr(args, n) is not None}
    if not set(base.dealt_cells) <= set(CELL_NAMES[: changes.get("cells", base.cells)]):
        changes["dealt_cells"] = "".join(CELL_NAMES[: len(base.dealt_cells)])
    return replace(base, **changes)


def board_of(args: Args, name: str) -> Board:
    """Return the board of a deal number, or of a text or a screenshot."""
    if re.fullmatch(r"[-+]?\d{1,30}", name):
        return deal(int(name), rules=rules_of(args))
    source = source_of(name, MAX_BYTES)
    data = source if isinstance(source, bytes) else read_file(source, MAX_BYTES // 4)
    if is_picture(data):
        return with_options(args, read_board(data))
    text = text_of(data, boards.MAX_CHARACTERS)
    named = rules_of(args) if args.rules else None
    return with_options(
        args, boards.understand(text, default_rules(args), args.layout, rules=named).board
    )


def default_rules(args: Args) -> Rules | None:
    """Return the rules of a board whose text names none, unless its cards are to show them."""
    return rules_of(args) if args.rules or args.columns or args.ranks else None


def with_options(args: Args, board: Board) -> Board:
    """Return a board whose rules are changed only in what the options name."""
    rules = rules_of(args, board.rules)
    return Board(board.columns, cells=board.cells, foundations=board.foundations, rules=rules)


def source_of(name: str, limit: int) -> bytes | Path:
    if name == "-" and sys.stdin.isatty():
        print("Reading from standard input. End with Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    return sys.stdin.buffer.read(limit + 1) if name == "-" else checked_path(name)
