"""Random sessions of a teacher lose no edit. Each edit writes a word that no other one does."""

import random
import re
from itertools import count
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.model.tree import walk

from ..controllers.helpers import tell
from ..controllers.study_helpers import TEXT, frame, history

FILE = Path("week-1.study")


def words(text):
    return set(re.findall(r"w\d+\b", str(text)))


def nodes(study):
    return [node for chapter in study.chapters for node in walk(chapter.root)]


class Teacher:
    """`kept` are the words that must show. `replaced` were overwritten by someone who saw them."""

    def __init__(self, seed, run_cell):
        self.rng, self.numbers = random.Random(seed), count()
        self.run_cell = lambda: run_cell("a cell" * (seed % 2))
        self.cell, self.path = fc.read_study(TEXT), FILE if seed % 3 == 0 else None
        self.kept, self.replaced, self.boards = set(), set(), []
        self.rerun()

    def write(self, old):
        """Return a comment to put in the place of another."""
        word = f"w{next(self.numbers)}"
        self.kept.add(word)
        if self.rng.random() < 0.5:
            return f"{old} {word}".strip()
        self.forget(old)
        return word

    def forget(self, text):
        self.kept -= words(text)
        self.replaced |= words(text)

    def change(self, study):
        node = self.rng.choice(nodes(study))
        if self.rng.random() < 0.4 and node.board.legal_moves():
            node = node.add_variation(self.rng.choice(node.board.legal_moves()))
        node.comment = self.write(node.comment)

    def end_cell(self):
        for board in self.boards:
            board._after_cell(None)

    def edit_on_the_board(self):
        board = self.boards[-1]
        board.node = node = self.rng.choice(nodes(board.study))
        if self.rng.random() < 0.2 and node.parent:
            self.forget([below.comment for below in walk(node)])
            answer = tell(board, do="deleteNode", node=frame(board)["node"])
        else:
            answer = tell(
                board, do="comment", node=frame(board)["node"], text=self.write(node.comment)
            )
        assert answer.keys() == {"ack", "revision"}

    def edit_in_python(self):
        self.change(self.boards[-1].study)
        self.end_cell()

    def edit_an_older_study(self):
        """This is the study of an earlier run, which is still held by some variable."""
        if not self.path or FILE.stat().st_mode & 0o200:
            self.end_cell()
            self.change(self.rng.choice(self.boards).study)
            self.end_cell()

    def edit_the_file(self):
        if self.path:
            study, replaced = fc.read_study(FILE), set(self.replaced)
            self.change(study)
            self.replaced = replaced  # What another program overwrites may never have been seen.
            mode = FILE.stat().st_mode
            FILE.unlink()
            FILE.write_text(str(study), "utf-8")
            FILE.chmod(mode)

    def edit_the_cell(self):
        self.change(self.cell)
        self.rerun()

    def rerun(self):
        self.run_cell()
        study = fc.read_study(str(self.cell))
        self.boards.append(fc.StudyBoard(study, path=self.path))
        assert self.boards[-1].study is study
        self.end_cell()

    def rerun_only_the_board(self):
        self.run_cell()
        self.boards.append(fc.StudyBoard(self.boards[-1].study, path=self.path))
        self.end_cell()

    def restart(self):
        self.boards = []
        self.rerun()

    def add_a_path(self):
        if not self.path and self.rng.random() < 0.3:
            self.path, board = FILE, self.boards[-1]
            self.boards = [board] * (self.rng.random() < 0.5)
            self.rerun_only_the_board() if self.boards else self.rerun()

    def lock_or_unlock_the_file(self):
        if self.path:
            FILE.chmod(self.rng.choice([0o444, 0o644, 0o644]))

    def save(self):
        study = self.boards[-1].study
        target = FILE if self.path and FILE.stat().st_mode & 0o200 else Path("other.study")
        study.save(target)
        assert target.read_text("utf-8") == str(study)


ACTIONS = [
    *[Teacher.edit_on_the_board] * 4,
    Teacher.edit_in_python,
    Teacher.edit_an_older_study,
    Teacher.edit_the_file,
    Teacher.edit_the_cell,
    Teacher.rerun,
    Teacher.rerun_only_the_board,
    Teacher.restart,
    Teacher.add_a_path,
    Teacher.lock_or_unlock_the_file,
    Teacher.save,
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_no_acknowledged_edit_is_lost(seed, run_cell):
    teacher, done = Teacher(seed, run_cell), []
    for _ in range(40):
        action = teacher.rng.choice(ACTIONS)
        done.append(action.__name__)
        action(teacher)
        board = teacher.boards[-1]
        if action is not Teacher.edit_the_file:  # The next action may come before any look.
            tell(board, do="poll")
            assert teacher.kept <= words(board.study), done
            assert words(frame(board)["chapters"]) == words(board.study)
            is_saved = teacher.path and frame(board)["saved"] == f"Edits are saved to {FILE}"
            assert not is_saved or FILE.read_text("utf-8") == str(board.study), done
    teacher.restart()
    board = teacher.boards[-1]
    assert teacher.kept <= words(board.study), done
    assert teacher.replaced <= words(board.study) | words(history(board)), done
    assert {path.name for path in Path().iterdir()} <= {FILE.name, "other.study"}
