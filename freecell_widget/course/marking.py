"""This module marks the answer files in a folder, by replaying every answer."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..formats import json_file, problem_files
from ..formats.files import files_in
from ..formats.problem_files import MAX_ANSWER_MOVES, MAX_CHARACTERS, Answers, person
from ..formats.spreadsheet import as_text
from ..model.errors import FreeCellError
from ..model.line import Line
from .assessment import answer_in, assess
from .task import Task

if TYPE_CHECKING:
    import pandas as pd

OUTCOMES = {"correct": "correct", "wrong": "wrong", "open": "unfinished", "unknown": "unknown"}


class Mark(NamedTuple):
    student: str | None
    problem: int | None = None
    title: str | None = None
    verdict: str = "error"
    correct: bool = False
    moves: int | None = None
    line: Line | None = None
    file: str = ""
    error: str | None = None


def mark_folder(tasks: Sequence[Task], folder: str | os.PathLike[str]) -> pd.DataFrame:
    import pandas as pd

    marks = sorted(
        _marks(tasks, folder), key=lambda m: (m.problem is None, person(m.student or ""))
    )
    frame = pd.DataFrame(marks, columns=Mark._fields)
    for name in ("student", "title", "file", "error"):
        frame[name] = frame[name].map(as_text, na_action="ignore")
    return frame.astype({"problem": "Int64", "moves": "Int64", "correct": bool})


def _marks(tasks: Sequence[Task], folder: str | os.PathLike[str]) -> Iterator[Mark]:
    by_person: dict[str, list[tuple[str, Answers]]] = {}
    for name, path in files_in(folder).items():
        answers = None
        try:
            answers = _read(path)
            _check_fits(answers, tasks)
            by_person.setdefault(person(answers.name), []).append((name, answers))
        except FreeCellError as error:
            yield Mark(answers.name if answers else None, file=name, error=str(error))
    for handed_in in by_person.values():
        marked, latest = max(handed_in, key=lambda pair: (pair[1].written, -len(pair[0])))
        for number, (task, moves) in enumerate(zip(tasks, latest.moves, strict=True), 1):
            yield _mark(Mark(latest.name, number, task.title, file=marked), task, moves)
        for name, answers in handed_in:
            if name != marked:
                how = "the same answers" if answers.moves == latest.moves else "other answers"
                cause = f"This name is doubled. {marked} has {how}, and was marked instead."
                yield Mark(answers.name, file=name, error=cause)


def _read(path: Path) -> Answers:
    if not path.is_file():
        raise FreeCellError("This is not an ordinary file.")
    return problem_files.load_answers(json_file.read_text(path, MAX_CHARACTERS))


def _check_fits(answers: Answers, tasks: Sequence[Task]) -> None:
    if answers.problem_set != problem_files.set_id(tasks):
        raise FreeCellError("These answers are for another problem set.")
    if len(answers.moves) != len(tasks):
        raise FreeCellError(f"It has {len(answers.moves):,} answers for {len(tasks)} problems.")
    if not answers.name.strip():
        raise FreeCellError("It has no name.")


def _mark(mark: Mark, task: Task, moves: str) -> Mark:
    try:
        if len(moves.split()) > MAX_ANSWER_MOVES:
            raise FreeCellError(f"There are too many moves: the limit is {MAX_ANSWER_MOVES:,}.")
        line = Line(task.board, moves)
    except FreeCellError as error:
        return mark._replace(error=str(error))
    outcome = OUTCOMES[assess(task, line).feedback.kind] if line.moves else "blank"
    count = (answer_in(task, line) or line).move_count
    return mark._replace(verdict=outcome, correct=outcome == "correct", moves=count, line=line)
