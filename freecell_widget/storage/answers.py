"""Homework is kept in drafts, each with a student's name as its title and moves as its text.

A page merges the work of its tabs row by row. So there is a row for each set, owner and problem,
and a right answer has one of its own, which no unfinished answer can replace.
"""

import hashlib
import re
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..formats.problem_files import Answers, load_answers, person
from ..model.errors import FreeCellError
from .draft_groups import Draft, read_group
from .drafts import ANSWERS, digest

# The first form was one answer file for a whole set, with this mark before each right answer.
_RIGHT_MARK = "*"
FIRST_FORM = "first"  # This owns such a file's answers if it has no name.
_RUN = "run-"
_KEY = re.compile(rf"{ANSWERS}(\w+):([\w-]+):(\d{{1,3}}):(right|moves)")


class AnswerRow(NamedTuple):
    """`owner` stands for a student, or for work without a name. `problem` counts from 0."""

    problem_set: str
    owner: str
    problem: int
    is_right: bool
    name: str
    moves: str
    updated: float = 0.0

    @property
    def key(self) -> str:
        kind = "right" if self.is_right else "moves"
        return f"{set_key(self.problem_set)}:{self.owner}:{self.problem}:{kind}"


def set_key(problem_set: str) -> str:
    """Return the key of a set's answers in the first form. Its other keys begin with this."""
    return ANSWERS + problem_set


def owner_for(name: str) -> str:
    return hashlib.sha256(person(name).encode()).hexdigest()[:16]


def unnamed_owner() -> str:
    """Return a new owner, for what is played on one widget before it has a name."""
    return _RUN + secrets.token_hex(8)


def owner_of_file(text: str) -> str:
    """Return an owner for a first form without a name that comes from another store."""
    return _RUN + digest(text)[:16]


def is_first_form(key: str) -> bool:
    return key.startswith(ANSWERS) and key.count(":") == 1


def answer_rows(drafts: Mapping[str, Draft]) -> list[AnswerRow]:
    """Return the answers in some drafts. The first form gives those that have no row yet."""
    first: dict[str, AnswerRow] = {}
    rows: dict[str, AnswerRow] = {}
    for key, draft in drafts.items():
        if match := _KEY.fullmatch(key):
            problem_set, owner, problem, kind = match.groups()
            rows[key] = AnswerRow(problem_set, owner, int(problem), kind == "right", *draft)
        else:
            with suppress(FreeCellError):  # A damaged draft is left as it is.
                answers = load_answers(draft.text)
                first |= {row.key: row for row in _first_form(key, answers, draft.updated)}
    return list((first | rows).values())


def named_owners(db: sqlite3.Connection) -> set[str]:
    """Return the students who have answers to any set."""
    return {row.owner for row in answer_rows(read_group(db, ANSWERS)) if row.name}


def _first_form(key: str, answers: Answers, updated: float) -> Iterator[AnswerRow]:
    problem_set, name = key.removeprefix(ANSWERS), answers.name.strip()
    owner = owner_for(name) if name else FIRST_FORM
    for problem, text in enumerate(answers.moves):
        if text:
            moves = text.removeprefix(_RIGHT_MARK)
            yield AnswerRow(problem_set, owner, problem, moves != text, name, moves, updated)
