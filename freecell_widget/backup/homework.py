"""This module merges students' answers, and chooses those that go into a backup."""

from collections.abc import Collection, Iterator, Mapping

from ..storage.answers import (
    FIRST_FORM,
    AnswerRow,
    answer_rows,
    is_first_form,
    owner_for,
    owner_of_file,
)
from ..storage.draft_groups import Draft
from ..storage.drafts import ANSWERS


def other_students(drafts: Mapping[str, Draft], students: Collection[str]) -> set[str]:
    """Return the owners whose homework is left out. A store's only student never is."""
    owners = {row.owner for row in _answers(drafts) if row.name}
    return owners - set(map(owner_for, students)) if len(owners) > 1 else set()


def only_of(drafts: Mapping[str, Draft], students: Collection[str]) -> dict[str, Draft]:
    """Return the drafts without others' homework. Work without a name may be anybody's."""
    if not other_students(drafts, students):
        return dict(drafts)
    wanted = set(map(owner_for, students))

    def is_wanted(key: str, draft: Draft) -> bool:
        owners = {row.owner for row in answer_rows({key: draft})} or {owner_for(draft.title)}
        return owners <= wanted

    return {k: d for k, d in drafts.items() if not k.startswith(ANSWERS) or is_wanted(k, d)}


def merge_homework(mine: dict[str, Draft], theirs: Mapping[str, Draft]) -> Iterator[bool]:
    """Merge answers into `mine`. For each problem that has changed, yield whether it is new.

    A right answer has a row of its own, so no unfinished one can replace it.
    """
    before = {row.key: row for row in _answers(mine)}
    for row in _answers(theirs):
        if row.owner == FIRST_FORM:
            first = ANSWERS + row.problem_set
            if first not in mine or _moves(mine, first) == _moves(theirs, first):
                continue
            row = row._replace(owner=owner_of_file(theirs[first].text))
        elif row.key not in theirs and ANSWERS + row.problem_set not in mine:
            continue  # It comes with its first form.
        old = before.get(row.key)
        if old is None or _replaces(row, old):
            mine[row.key] = Draft(row.name, row.moves, row.updated)
    mine |= {key: draft for key, draft in theirs.items() if is_first_form(key) and key not in mine}
    known = {_problem(row) for row in before.values()}
    changed = {_problem(row) for row in _answers(mine) if before.get(row.key) != row}
    return (problem not in known for problem in changed)


def is_homework(key: str, draft: Draft) -> bool:
    return key.startswith(ANSWERS) and (is_first_form(key) or bool(answer_rows({key: draft})))


def _replaces(new: AnswerRow, old: AnswerRow) -> bool:
    """The first right answer stands, and the latest unfinished one that has any moves."""
    if not new.moves or new.moves == old.moves:
        return False
    return not old.moves if old.is_right else new.updated > old.updated


def _answers(drafts: Mapping[str, Draft]) -> list[AnswerRow]:
    return answer_rows({key: draft for key, draft in drafts.items() if key.startswith(ANSWERS)})


def _moves(drafts: Mapping[str, Draft], key: str) -> list[tuple[int, bool, str]]:
    """Return what a first form has apart from its name, which a student may have given since."""
    return [(row.problem, row.is_right, row.moves) for row in answer_rows({key: drafts[key]})]


def _problem(row: AnswerRow) -> tuple[str, str, int]:
    return row.problem_set, row.owner, row.problem
