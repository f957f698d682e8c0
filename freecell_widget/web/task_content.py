"""A page with a single task holds it with its hints and its solution, which a task file lacks."""

from dataclasses import replace
from typing import Any

from ..course.task import Task, Teaching
from ..formats import task_file
from ..model.line import Line


def task_content(task: Task) -> dict[str, Any]:
    teaching = task.teaching._asdict() | {"remarks": {}, "solution": str(task.solution)}
    return {"task": task_file.fields_of(task), "teaching": teaching}


def read_task(content: dict[str, Any]) -> Task:
    task = Task.of(task_file.from_fields(dict(content["task"])))
    solution = Line(task.board, content["teaching"]["solution"])
    return replace(task, teaching=Teaching(**content["teaching"] | {"solution": solution}))
