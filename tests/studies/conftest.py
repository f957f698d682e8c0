from itertools import count

import pytest

from freecell_widget.studies.opening import Cell
from freecell_widget.widgets import study_board


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def run_cell(monkeypatch):
    """Say that a notebook now runs the cell of this name."""
    runs = count()

    def run(name):
        cell = Cell(name, str(next(runs))) if name else Cell()
        monkeypatch.setattr(study_board, "running_cell", lambda: cell)

    return run
