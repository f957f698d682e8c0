"""This module marks the answer files that a class handed in, by replaying every answer."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..formats import problem_files
from ..formats.downloads import File, read_download
from ..formats.problem_files import MAX_ANSWER_MOVES, MAX_CHARACTERS, Answers, person
from ..formats.spreadsheet import as_text
from ..formats.text import text_of
from ..model.errors import FreeCellError
from ..model.line import Line
from ..solver.memory_watch import ignoring_free_memory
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
    id: str | None = None


class HandedIn(NamedTuple):
    """A file has either answers or a fault. Even a damaged one may still have its name."""

    name: str
    answers: Answers | None = None
    fault: str = ""


def mark_download(tasks: Sequence[Task], source: str | os.PathLike[str]) -> pd.DataFrame:
    import pandas as pd

    marks = sorted(
        _marks(tasks, source), key=lambda m: (m.problem is None, person(m.student or ""))
    )
    frame = pd.DataFrame(marks, columns=Mark._fields)
    for name in ("student", "title", "file", "error"):
        frame[name] = frame[name].map(as_text, na_action="ignore")
    return frame.astype({"problem": "Int64", "moves": "Int64", "correct": bool})


def _marks(tasks: Sequence[Task], source: str | os.PathLike[str]) -> Iterator[Mark]:
    by_person: dict[tuple[str, str | None], list[tuple[str, Answers]]] = {}
    for work in read_download(source).works:
        for file in work.files.values():
            name, answers, fault = read_answers(file, tasks)
            if answers:
                key = person(name), work.id or None
                by_person.setdefault(key, []).append((file.name, answers))
            else:
                name = name or work.name
                yield Mark(name or None, file=file.name, error=fault, id=work.id or None)
    namesakes = Counter(name for name, _ in by_person)
    for (name, id), handed_in in by_person.items():
        marked, latest = max(handed_in, key=lambda pair: (pair[1].written, -len(pair[0])))
        student = f"{latest.name} ({id})" if id and namesakes[name] > 1 else latest.name
        for number, (task, moves) in enumerate(zip(tasks, latest.moves, strict=True), 1):
            yield mark_answer(Mark(student, number, task.title, file=marked, id=id), task, moves)
        for other, answers in handed_in:
            if other != marked:
                how = "the same answers" if answers.moves == latest.moves else "other answers"
                cause = f"This name is doubled. {marked} has {how}, and was marked instead."
                yield Mark(answers.name, file=other, error=cause, id=id)


def read_answers(file: File, tasks: Sequence[Task]) -> HandedIn:
    if file.fault:
        return HandedIn("", fault=file.fault)
    text = ""
    try:
        answers = problem_files.load_answers(text := text_of(file.data, MAX_CHARACTERS))
        _check_fits(answers, tasks)
    except FreeCellError as error:
        return HandedIn(problem_files.name_in(text), fault=str(error))
    return HandedIn(answers.name, answers)


def _check_fits(answers: Answers, tasks: Sequence[Task]) -> None:
    if answers.problem_set != problem_files.set_id(tasks):
        raise FreeCellError("These answers are for another problem set.")
    if len(answers.moves) != len(tasks):
        raise FreeCellError(f"It has {len(answers.moves):,} answers for {len(tasks)} problems.")
    if not answers.name.strip():
        raise FreeCellError("It has no name.")


@ignoring_free_memory()
def mark_answer(mark: Mark, task: Task, moves: str) -> Mark:
    try:
        if len(moves.split()) > MAX_ANSWER_MOVES:
            raise FreeCellError(f"There are too many moves: the limit is {MAX_ANSWER_MOVES:,}.")
        line = Line(task.board, moves)
    except FreeCellError as error:
        return mark._replace(error=str(error))
    outcome = OUTCOMES[assess(task, line).feedback.kind] if line.moves else "blank"
    count = (answer_in(task, line) or line).move_count
    return mark._replace(verdict=outcome, correct=outcome == "correct", moves=count, line=line)


def first_mistake(task: Task, line: Line) -> Line:
    """Return a wrong answer as far as the move with which it became wrong."""

    def start(count: int) -> Line:
        return Line(line.start, line.moves[:count])

    def is_wrong(count: int) -> bool:
        return assess(task, start(count)).feedback.kind == "wrong"

    return start(1 + bisect_left(range(1, len(line.moves)), True, key=is_wrong))
