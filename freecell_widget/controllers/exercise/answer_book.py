"""An answer book has the answers of everybody who has worked on a problem set on this computer."""

from ...formats.problem_files import dump_answers, load_answers
from ...storage.answers import FIRST_FORM, AnswerRow, answer_rows, named_owners, owner_for, set_key
from ..draft_group import DraftGroup
from ..settings import GuardedStore

Sheet = dict[int, AnswerRow]  # This has one owner's answer to each problem that has one.


class AnswerBook:
    """Changes are stored by `sync`, which also takes in the work of other widgets and tabs."""

    def __init__(self, problem_set: str, count: int, store: GuardedStore) -> None:
        self.problem_set, self._count, self._store = problem_set, count, store
        self._group = DraftGroup(store, set_key(problem_set))
        self._rows = self._read()

    def sync(self) -> None:
        self._group.sync()
        self._rows = self._read()

    def sheet(self, owner: str) -> Sheet:
        """Return for each problem the right answer, or else the moves that were left."""
        own = (row for row in self._rows if row.owner == owner and row.moves)
        return {row.problem: row for row in sorted(own, key=lambda row: row.is_right)}

    def unclaimed(self, owner: str) -> list[str]:
        """Return the owners of work without a name that would add to a sheet, the latest first."""
        sheet = self.sheet(owner)
        unnamed = sorted((row for row in self._rows if not row.name), key=lambda r: -r.updated)
        return list(dict.fromkeys(row.owner for row in unnamed if _adds(row, sheet)))

    def has_other_students(self, owner: str) -> bool:
        """Return whether anybody else has done homework here, on any set."""
        stored = self._store.use(lambda store: store.read(named_owners)) or set()
        return bool((stored | {row.owner for row in self._rows if row.name}) - {owner})

    def write(self, owner: str, name: str, problem: int, moves: str, *, is_right: bool) -> None:
        self._put(AnswerRow(self.problem_set, owner, problem, is_right, name, moves))

    def enrol(self, name: str) -> None:
        """Give a student's answers of the first form rows, since an older page may rename those."""
        owner, drafts = owner_for(name), self._group.drafts
        for row in self._rows:
            if row.owner == owner and row.key not in drafts:
                self._put(row)

    def claim(self, unnamed: str, name: str) -> None:
        """Give work without a name to a student, whose right and whose later answers stand."""
        owner = owner_for(name)
        sheet, first_key = self.sheet(owner), set_key(self.problem_set)
        for row in self.sheet(unnamed).values():
            own = sheet.get(row.problem)
            if own is None or (row.is_right, row.updated) >= (own.is_right, own.updated):
                self._put(row._replace(owner=owner, name=name))
        if unnamed == FIRST_FORM and self.sheet(unnamed):
            # Pages that were published earlier still read this draft, so it stays.
            draft = self._group.drafts[first_key]
            named = load_answers(draft.text)._replace(name=name)
            self._group.put(first_key, draft.title, dump_answers(named))
        else:
            for row in self._rows:
                if row.owner == unnamed:
                    self._group.delete(row.key)
        self._rows = self._read()

    def _put(self, row: AnswerRow) -> None:
        self._group.put(row.key, row.name, row.moves)

    def _read(self) -> list[AnswerRow]:
        return [row for row in answer_rows(self._group.drafts) if row.problem < self._count]


def _adds(row: AnswerRow, sheet: Sheet) -> bool:
    own = sheet.get(row.problem)
    return bool(row.moves) and (own is None or (not own.is_right and own.moves != row.moves))
