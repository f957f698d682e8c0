"""A teacher hands out a problem set file, and each student hands in an answer file."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import NamedTuple

from ..model.arguments import shown
from ..model.errors import FreeCellError, refused_as
from . import json_file, task_file
from .task_file import SavedTask
from .text import encodable

SET_VERSION, ANSWER_VERSION = 2, 1
MAX_PROBLEMS = 100
MAX_CHARACTERS = 1_000_000  # This is for an answer file.
# This holds any set: each title and text at its longest, where JSON spells a character with six.
MAX_SET_CHARACTERS = 7_000_000
MAX_NAME = 200
MAX_ANSWER_MOVES = 1_000


class Answers(NamedTuple):
    """`moves` has the text of the moves for each problem. `written` is a time in ISO form."""

    problem_set: str
    name: str
    moves: list[str]
    written: str = ""


def set_id(tasks: Sequence[SavedTask]) -> str:
    """Return an id that depends on the boards and goals alone, so that a text can be mended.

    Answers and ticks hang on it, so what goes into it must never change.
    """
    essentials = [
        task_file.fields_of(task) | {"title": "", "text": "", "rules": asdict(task.board.rules)}
        for task in tasks
    ]
    return hashlib.sha256(json.dumps(essentials, sort_keys=True).encode()).hexdigest()[:16]


def dump_set(title: str, tasks: Sequence[SavedTask]) -> str:
    fields = {"title": title, "problems": list(map(task_file.fields_of, tasks))}
    return json_file.dumps("problem set", SET_VERSION, fields)


def load_set(text: str) -> tuple[str, list[SavedTask]]:
    data = json_file.loads(text, "problem set", SET_VERSION)
    title, problems, tasks = data.get("title"), data.get("problems"), []
    if not (isinstance(title, str) and isinstance(problems, list)):
        raise FreeCellError('A problem set file needs a "title" and a list of "problems".')
    check_count(len(problems))
    for number, fields in enumerate(problems, 1):
        with refused_as(FreeCellError, f"Problem {number}: "):
            tasks.append(task_file.from_fields(fields))
    return title, tasks


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PROBLEMS:
        raise FreeCellError(f"A problem set has 1 to {MAX_PROBLEMS} problems, not {count:,}.")


def checked_name(name: object) -> str:
    """Return a student's name as an answer file has it."""
    if not isinstance(name, str):
        raise FreeCellError(f"A name must be text, not {shown(name)}.")
    if not name.strip():
        raise FreeCellError("Give your name.")
    if len(name.strip()) > MAX_NAME:
        raise FreeCellError(f"Give your name in at most {MAX_NAME} characters.")
    return encodable(name.strip())


def person(name: str) -> str:
    """Return what is the same in all the ways to type one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def dump_answers(answers: Answers) -> str:
    return json_file.dumps("answer", ANSWER_VERSION, answers._asdict())


def load_answers(text: str) -> Answers:
    """Return the answers in a file. Any other field, such as a score, is passed over."""
    data = json_file.loads(text, "answer", ANSWER_VERSION)
    for name in ("problem_set", "name"):
        if not isinstance(data.get(name), str) or len(data[name]) > MAX_NAME:
            raise FreeCellError(f'Its "{name}" must be text of at most {MAX_NAME} characters.')
    moves = data.get("moves")
    if not isinstance(moves, list) or not all(isinstance(line, str) for line in moves):
        raise FreeCellError('Its "moves" must be a list of texts.')
    return Answers(data["problem_set"], data["name"], moves, str(data.get("written", ""))[:40])


def name_in(text: str) -> str:
    """Return the name in an answer file that may be damaged, or "" if none is left."""
    with suppress(ValueError):
        if found := re.search(rf'"name"\s*:\s*("(?:[^"\\]|\\.){{1,{MAX_NAME}}}")', text):
            return encodable(json.loads(found[1]).strip())
    return ""
