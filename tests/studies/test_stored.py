"""Studies that are in a store open whole. The samples are frozen, and must never be made anew."""

import hashlib
import shutil
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.storage.drafts import write_draft
from freecell_widget.storage.store import Store

from ..controllers.helpers import tell
from ..controllers.study_helpers import TEXT, history, moves, play


def copy_of(name):
    return shutil.copy(Path(__file__).with_name(name), ".")


@pytest.mark.parametrize("name", ["drafts-3.sqlite3", "history-3.sqlite3"])
@pytest.mark.parametrize("cell", ["", "a cell"])
def test_drafts_come_back_and_then_follow_the_cell(name, cell, run_cell):
    store = copy_of(name)
    assert moves(fc.StudyBoard(store=store)) == "{Deal one.}"
    run_cell(cell)
    board = fc.StudyBoard(TEXT, store=store)
    assert moves(board) == TEXT[13:].replace("Aces first.", "Edited.")
    assert "FreeCell, deal 1" in str(tell(board, do="drafts"))
    play(board, "1a")
    run_cell(cell)
    changed = fc.StudyBoard(TEXT.replace("Good", "Fine"), store=store)
    assert moves(changed).startswith("{Edited.} 83! {Fine.} (1a)")


def test_a_history_opens():
    board = fc.StudyBoard(TEXT, store=copy_of("history-3.sqlite3"))
    assert history(board) == [("Before an edit from Python", str(fc.read_study(TEXT)))]


def test_edits_that_a_file_refused_are_found_by_its_path_and_bytes():
    (path := Path("a.study").absolute()).write_text(TEXT)
    key = hashlib.sha256(ascii(path).encode() + TEXT.encode()).hexdigest()[:32]
    Store.open(True).write(lambda db: write_draft(db, key, "", TEXT.replace("Good", "Mine")))
    board = fc.StudyBoard(path)
    assert ("Mine." in path.read_text(), tell(board, do="drafts")["data"]["drafts"]) == (True, [])
