"""An Assignment marks a class's code or answers, and lets a student try their own."""

import json
import os
import sys
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

import pandas as pd

from ..formats.assignment_file import CodeAssignment, read_assignment
from ..formats.downloads import File, Work, read_download, read_work
from ..formats.files import checked_path
from ..formats.journal import Journal
from ..formats.roster import Student, read_roster
from ..jobs.platform import refuse_in_browser
from ..model.arguments import flag
from ..model.board import Board
from ..model.english import counted
from ..model.errors import FreeCellError
from . import code_marks
from .answer_marks import mark_answers
from .autograder import write_autograder
from .isolation import NoIsolationError
from .jobs import Jobs
from .marks import TABLES, Marks, write_marks
from .pages import student_html
from .results import Result, figure
from .runs import require_code
from .sheet import Row, row_of

FilePath = str | os.PathLike[str]
JOURNAL = "journal.jsonl"


class Feedback:
    """This is one student's page of feedback, with its `mark` and `maximum`."""

    def __init__(self, title: str, row: Row, maximum: float) -> None:
        self._title, self._row = title, row
        self.mark, self.maximum = row.mark, maximum

    def __repr__(self) -> str:
        if self.mark is None:
            return f"<Feedback: no mark. {' '.join(self._row.notes)}>"
        return f"<Feedback: {figure(self.mark)} of {figure(self.maximum)}>"

    def _repr_html_(self) -> str:
        flags = (flag for result in self._row.results for flag in result.flags)
        told = "".join(f" Your lecturer would see this flag: {flag}" for flag in flags)
        return student_html(self._title, told.strip(), self._row, self.maximum)


class Assignment:
    """An Assignment is read from a file with its boards, limits and points, or from a problem set.

    Attributes:
        title: the heading of its pages.
        maximum: the most points that can be earned.

    >>> from pathlib import Path
    >>> _ = Path("lab.toml").write_text('boards = ["1-2"]\\n[points]\\nsolved = 5')
    >>> Assignment("lab.toml")
    <Assignment: lab, 2 boards, 10 points>
    """

    def __init__(self, path: FilePath) -> None:
        self._path = checked_path(path)
        self._content = content = read_assignment(self._path)
        self.title = content.title
        if isinstance(content, CodeAssignment):
            self._boards = content.boards
            self.maximum = code_marks.maximum(content.points, content.boards)
        else:
            self._boards = [task.board for task in content.tasks]
            self.maximum = sum(content.points)

    def mark(
        self,
        download: FilePath,
        *,
        roster: FilePath | None = None,
        output: FilePath | None = None,
        trusted: bool = False,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: bool | None = None,
    ) -> Marks:
        """Mark a folder or a course site's ZIP, as `freecell mark` does.

        Args:
            roster: a class list in CSV. Without one, the sheet has a row for each submission.
            output: the folder for the sheet and the pages. The same call goes on where it stopped.
            trusted, workers, executor: as in `mark_submissions`.
        """
        jobs = Jobs(workers, executor, progress)
        folder = None if output is None else checked_path(output)
        students = None if roster is None else read_roster(roster)
        if folder and roster and checked_path(roster).resolve() in _tables_in(folder):
            raise FreeCellError("The roster would be written over. Choose another output folder.")
        if folder and folder.resolve() == checked_path(download).resolve():
            raise FreeCellError("The output needs another folder than the download.")
        found = read_download(download, folder)
        if isinstance(self._content, CodeAssignment):
            require_code(found.works, download)
        elif not found.works:
            raise FreeCellError(f"There is no file in {os.fspath(download)!r}.")
        if folder:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                jobs.journal = Journal(folder / JOURNAL)
            except OSError as error:
                raise FreeCellError(f"Cannot write to {str(folder)!r}: {error.strerror}.") from None
        results, details = self._results(found.works, self._boards, jobs, trusted)
        marks = Marks(self.title, self.maximum, results, details, found, students)
        for sentence in write_marks(marks, folder, jobs.journal) if folder else ():
            warnings.warn(sentence, stacklevel=2)
        return marks

    def check(self, work: FilePath | None = None, *, trusted: bool = False) -> Feedback:
        """Mark one student's work on the public boards, and return its page of feedback.

        Args:
            work: a file, a ZIP or a folder. By default it is the cells that this notebook has run.
                Those have run here already, so they need no isolation where there is none.
        """
        content, boards, maximum = self._content, self._boards, self.maximum
        if isinstance(content, CodeAssignment):
            if not (boards := content.public_boards):
                raise FreeCellError("This assignment has no public_boards.")
            maximum = code_marks.maximum(content.points, boards)
        own, jobs = _cells_so_far() if work is None else _work_in(work), Jobs()
        try:
            results = self._results([own], boards, jobs, trusted)[0]
        except NoIsolationError:
            if work is not None:
                raise
            results = self._results([own], boards, jobs, True)[0]
        return Feedback(self.title, row_of(Student(own.label, ""), results), maximum)

    def write_autograder(self, path: FilePath, *, trusted: bool = False) -> None:
        """Write a ZIP file to upload to Gradescope as the autograder of this assignment."""
        write_autograder(path, self._path, self._content, trusted=flag(trusted, "trusted"))

    def _results(
        self, works: Sequence[Work], boards: Sequence[Board], jobs: Jobs, trusted: bool
    ) -> tuple[list[Result], pd.DataFrame]:
        flag(trusted, "trusted")
        if not isinstance(self._content, CodeAssignment):
            return mark_answers(self._content, works, jobs)
        refuse_in_browser("Marking submissions", "a process for each run")
        return code_marks.mark_code(self._content, boards, works, jobs, trusted=trusted)

    def __repr__(self) -> str:
        noun = "board" if isinstance(self._content, CodeAssignment) else "problem"
        size = counted(len(self._boards), noun)
        return f"<Assignment: {self.title}, {size}, {figure(self.maximum)} points>"


def _tables_in(folder: Path) -> list[Path]:
    return [(folder / name).resolve() for name in TABLES]


def _work_in(path: FilePath) -> Work:
    if not os.path.exists(checked_path(path)) or not (work := read_work(path)).files:  # noqa: PTH110
        raise FreeCellError(f"There is no work in {os.fspath(path)!r}.")
    return work


def _cells_so_far() -> Work:
    """Return this session's cells as a notebook, in which each has the number of its prompt."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        raise FreeCellError("Outside a notebook, give the path of the work to check.")
    sources = shell.history_manager.input_hist_raw[1:]
    cells = [{"cell_type": "code", "metadata": {}, "source": source} for source in sources]
    data = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    file = File("cells-run-so-far.ipynb", data.encode())
    return Work("notebook", files={"cells-run-so-far.ipynb": file})
