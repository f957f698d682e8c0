"""An autograder runs this program in /autograder/source, to mark one submission."""

import json
import sys
from pathlib import Path
from typing import Any

from ..formats.assignment_file import CodeAssignment, ProblemAssignment, read_assignment
from ..formats.downloads import read_work
from ..formats.journal import Journal
from ..formats.roster import Student
from ..model.errors import FreeCellError
from .answer_marks import mark_answers
from .autograder import ASSIGNMENT
from .code_marks import known_of, mark_code
from .jobs import Jobs
from .results import Item, figure
from .runs import find_endgames
from .sheet import Row, row_of

KNOWN = Path("known.jsonl")
Content = CodeAssignment | ProblemAssignment


def prepare(content: Content) -> None:
    """Solve the boards while the image is built, so that no submission waits for it."""
    jobs = Jobs()
    jobs.journal = Journal(KNOWN)
    if isinstance(content, CodeAssignment):
        for boards in (content.boards, content.public_boards):
            known_of(content, boards, jobs)
            find_endgames(boards, jobs)


def results(content: Content, *, trusted: bool) -> dict[str, Any]:
    """Return the content of results.json."""
    work, jobs = read_work("../submission"), Jobs()
    jobs.journal.results = Journal(KNOWN).results
    if not work.files:
        return {"score": 0, "output": "No file was handed in."}
    student, tests = Student("", ""), []
    if isinstance(content, ProblemAssignment):
        row, visibility = row_of(student, mark_answers(content, [work], jobs)[0]), "visible"
    else:
        row = row_of(student, mark_code(content, content.boards, [work], jobs, trusted=trusted)[0])
        is_secret = content.boards != content.public_boards
        visibility = "after_published" if is_secret else "visible"
        if is_secret and content.public_boards and row.result:
            public = mark_code(content, content.public_boards, [work], jobs, trusted=trusted)[0]
            tests += [_practice(item) for item in public[0].items]
    if row.result is None:
        return {"score": 0, "output": _without_mark(row), "tests": [_for_the_lecturer(row)]}
    tests += [
        _test(item) | {"score": item.points, "max_score": item.maximum, "visibility": visibility}
        for item in row.result.items
    ]
    tests += [_for_the_lecturer(row)] * bool(row.notes)
    output = "\n".join(f"Passed over: {note}" for note in row.result.notes)
    return {"score": row.mark, "output": output, "tests": tests}


def _test(item: Item) -> dict[str, Any]:
    text = f"{item.verdict.capitalize()}. {item.text}\n\n{item.board or ''}"
    return {"name": item.title, "output": text.strip()}


def _practice(item: Item) -> dict[str, Any]:
    name = f"Practice, {figure(item.points)} of {figure(item.maximum)}: {item.title}"
    return _test(item) | {"name": name, "visibility": "visible"}


def _without_mark(row: Row) -> str:
    """The notes are not for the student, since they may quote a run on a secret board."""
    if row.status == "duplicate":
        return "This could not be marked, because it has several programs. Hand in only one."
    return f"This could not be marked. {row.results[0].fault}"


def _for_the_lecturer(row: Row) -> dict[str, Any]:
    return {"name": f"Status: {row.status}", "output": "\n".join(row.notes), "visibility": "hidden"}


def main(mode: str) -> None:
    content = read_assignment(Path(ASSIGNMENT))
    if mode == "prepare":
        prepare(content)
        return
    try:
        answer = results(content, trusted=mode == "trusted")
    except FreeCellError as error:
        # Without results, Gradescope says that the autograder failed, and gives no silent 0.
        sys.exit(str(error))
    Path("../results").mkdir(exist_ok=True)
    Path("../results/results.json").write_text(json.dumps(answer, indent=1), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
