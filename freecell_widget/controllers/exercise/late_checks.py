"""An answer may leave the table before its verdict comes, as while a page loads the solver."""

from collections.abc import Callable, Iterable
from functools import partial

from ...course.assessment import Assessment, answer_in
from ...jobs.runner import JobRunner
from .series import LateCheck


class LateChecks:
    """These judge such answers in the background, so that a right one still gets its tick."""

    def __init__(self, jobs: JobRunner, changed: Callable[[], object]) -> None:
        self._jobs, self._changed = jobs, changed
        self._pending: dict[str, LateCheck] = {}

    @property
    def is_busy(self) -> bool:
        return any(map(self._jobs.is_running, self._pending))

    def add(self, checks: Iterable[LateCheck]) -> None:
        """Start those that may be right, and any that a change of game has cancelled."""
        for check in checks:
            if check.task.goal == "keep" or answer_in(check.task, check.line):
                self._pending[f"checking {id(check.task)} {check.line}"] = check
        for name, check in self._pending.items():
            if not self._jobs.is_running(name):
                work = partial(check.assessor, check.line)
                self._jobs.start(name, work, partial(self._credit, name))

    def _credit(self, name: str, assessment: Assessment) -> None:
        check = self._pending.pop(name)
        if assessment.feedback:
            check.credit(check.line)
        self._changed()
