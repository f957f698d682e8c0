"""A backup is outside input, and saving one harms nothing."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget import backup
from freecell_widget.backup import backup_file
from freecell_widget.controllers.stepper import StepperController
from freecell_widget.storage import tables
from freecell_widget.storage.store import StoreError

from ..controllers.helpers import tell, wait_for_jobs
from ..controllers.study_helpers import TEXT, moves
from ..course.test_shared_computer import RIGHT, opened, shown
from .players import LINE, SMALL, Device
from .test_merging import TESTS, attempt_all, win

SAMPLE = Path(__file__).with_name("backup-1.json")
DATA = SAMPLE.read_bytes()
ALL = (
    "Restored 3 games, 1 practice game, 1 lesson tick, 2 puzzle attempts, 2 homework answers, "
    "1 study, 1 setting and 1 other item."
)


def changed(table, at=0, **values):
    fields = json.loads(DATA)
    fields[table][at] |= values
    return json.dumps(fields).encode()


def test_the_frozen_sample_opens_whole(a):
    assert str(fc.restore_backup(SAMPLE, store=a.path)) == ALL
    assert a.backup() == DATA
    assert (a.lines(), fc.records(store=a.path).wins.sum()) == (["83 53"], 1)
    assert "Zoë's ♠ note." in moves(fc.StudyBoard(store=a.path))
    assert shown(opened("Zoë", a.path)) == ("Zoë", [True, False, False], "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again(encoding, a):
    text = json.dumps(json.loads(DATA), indent=4, sort_keys=True, ensure_ascii=False)
    assert str(a.restore(text.replace("\n", "\r\n").encode(encoding))) == ALL


WRONG = {
    "a game file": b"freecell-widget game 3\nrules: FreeCell\n",
    "a study": TEXT.encode(),
    "an answer file": (TESTS / "course/answers-1.json").read_bytes(),
    "a problem set": (TESTS / "course/problems-2.json").read_bytes(),
    "a lesson file": (TESTS / "course/task-3.json").read_bytes(),
    "a database": (TESTS / "storage/store-3.sqlite3").read_bytes(),
    "a web page": b"<!doctype html><html>",
    "not text": b"\x89PNG\r\n\x1a\n\xff",
    "not a backup file": b"",
    "not a backup file, or": b"[" * 100_000,
    "cut short": DATA[:-9],
    "newer release": DATA.replace(b'"version": 1,\n', b'"version": 2,\n'),
    'no list of "games"': b'{"format": "freecell-widget backup", "version": 1}',
    "'game' is not one of its tables": DATA.replace(b'"games"', b'"game"'),
    '"title" is missing': DATA.replace(b'"title": "", ', b""),
    "'x' is not a field": changed("games", x=1),
    'row 2 of "games": an earlier row': changed("games", 1, id=json.loads(DATA)["games"][0]["id"]),
    '"started" must be a time': changed("games", started=1e18),
    '"seconds" must be a time': changed("games", seconds=float("nan")),
    '"daily" must be a date': changed("games", daily="2027-02-30"),
    '"outcome" must be': changed("games", outcome=["won"]),
    '"text" must be text': changed("drafts", text="\ud800"),
    '"value" must be a whole number': changed("settings", value=2**63),
    'row 2 of "attempts": "rating"': changed("attempts", 1, rating=1e308),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(cause, a):
    with pytest.raises(fc.FreeCellError, match=cause):
        a.restore(WRONG[cause])
    assert not a.path.exists()


def test_the_size_limit_holds_both_ways(a, monkeypatch):
    a.restore(DATA)
    monkeypatch.setattr(backup_file, "MAX_BYTES", len(DATA) - 1)
    with pytest.raises(fc.FreeCellError, match="too large"):
        fc.restore_backup(SAMPLE)
    with pytest.raises(fc.FreeCellError, match="too large"):
        a.backup()


def test_a_restore_that_fails_at_its_last_write_changes_nothing(a, monkeypatch):
    a.game("1a")
    before = a.rows()
    monkeypatch.setattr(tables, "add_attempt", lambda db, _: db.execute("SELECT abs(1 << 63)"))
    with pytest.raises(StoreError):
        a.restore(DATA)
    assert a.rows() == before


def test_damage_in_a_store_does_not_cost_the_rest_of_its_backup(a, b):
    a.restore(DATA)
    a.sql("UPDATE saves SET text = replace(text, '53', '12') WHERE open")
    a.sql("UPDATE drafts SET text = '{' WHERE key GLOB 'origin:*'")
    a.sql("UPDATE drafts SET text = x'00' WHERE key = 'editor:'")
    expected = ALL.replace(", 1 setting and 1 other item", " and 1 setting")
    assert str(b.restore(a)) == f"{expected} 2 items in it could not be read."


def test_a_past_game_with_an_illegal_move_is_refused_when_it_is_opened(a):
    a.restore(DATA.replace(b"[moves]\\n1a", b"[moves]\\n8h"))
    table = fc.Table(1, store=a.path)
    assert len(tell(table, do="games", skip=0)["data"]["past"]) == 3
    games = fc.records(by="game", store=a.path)
    assert "damaged in action 1" in str(games.line[1])
    assert "given up" in str(games) + games._repr_html_()
    with pytest.raises(fc.FreeCellError, match="damaged in action 1"):
        fc.review(games.line[1])
    wait_for_jobs()


def use(device):
    """Use every reader of the store."""
    path = device.path
    table = fc.Table(1, store=path)
    for do in ("records", "unfinished"):
        json.dumps(answer := tell(table, do=do), allow_nan=False)
        assert "data" in answer
    device.lines()
    for by in ("level", "deal", "game"):
        str(fc.records(by=by, store=path))
    fc.Lesson.progress(store=path)
    stepper = StepperController(LINE, path)
    for offer in stepper.frame["practice"]:
        assert "refusal" not in tell(stepper, do="continue", save=offer["save"])
    boards = [fc.StudyBoard(store=path), fc.StudyBoard(TEXT, store=path)]
    assert all("data" in tell(board, do="versions") for board in boards)
    others = [fc.Trainer(store=path), fc.BoardEditor(store=path), opened("Zoë", path)]
    for widget in (table, stepper, *boards, *others):
        widget.close()
    wait_for_jobs()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_rows_that_pass_break_nothing(seed, tmp_path):
    rng = random.Random(seed)
    odd = [None, 0, 1, -1, 2**53, 8.8e9, "", "x", "{", "[]", '{"cells": []}', '{"text": "x"}', "*"]
    for number in range(8):
        fields = json.loads(DATA)
        rows = [row for name in ("games", "saves", "drafts", "attempts") for row in fields[name]]
        for _ in range(40):
            row = rng.choice(rows)
            old = row[column := rng.choice(list(row))]
            at = rng.randrange(len(str(old)) + 1)
            typo = str(old)[:at] + rng.choice('1a"(:\n') + str(old)[at + 1 :]
            row[column] = rng.choice([rng.choice(odd), typo, rng.choice(rows).get(column, old)])
            try:
                backup_file.loads(json.dumps(fields).encode())
            except fc.FreeCellError:
                row[column] = old
        device = Device(tmp_path / f"{number}.sqlite3")
        if number % 2:
            device.restore(DATA)
        device.restore(json.dumps(fields).encode())
        use(device)


def test_saving_replaces_no_store_and_no_file_of_another_kind(a, b, tmp_path):
    a.game("83").save(game := tmp_path / "game.txt")
    b.game("1a")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in (a.path, f"{a.path}-journal", b.path, game, tmp_path):
        with pytest.raises(fc.FreeCellError):
            fc.save_backup(path, store=a.path)
    with pytest.raises(fc.FreeCellError, match="is a store"):
        fc.save_backup(tmp_path / "new", store=tmp_path / "new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_other_file_replaces_a_backup(tmp_path):
    fc.save_backup(path := tmp_path / "backup.json")
    with pytest.raises(fc.FreeCellError, match="the backup in it would be lost"):
        fc.Game(1).save(path)


def test_a_missing_or_damaged_store_does_not_empty_a_backup(home, tmp_path):
    (path := tmp_path / "backup.json").write_bytes(DATA)
    with pytest.raises(fc.FreeCellError, match="no store"):
        fc.save_backup(path)
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"damaged" * 999)
    with pytest.raises(fc.FreeCellError, match="damaged"):
        fc.save_backup(path)
    assert path.read_bytes() == DATA


@pytest.mark.parametrize("function", [fc.save_backup, fc.restore_backup])
def test_no_store_is_refused(function, tmp_path):
    with pytest.raises(fc.FreeCellError, match="store"):
        function(tmp_path / "backup.json", store=None)


@pytest.mark.parametrize(
    "achieve",
    [
        lambda a: win(a.game("1a", fc.deal(1, rules=SMALL))),
        lambda a: a.store.save_setting("lesson rules 1", True),
        lambda a: attempt_all(a, [("p000094", 1e9, False)]),
        lambda a: a.answer("Ada", 0, RIGHT),
        lambda a: a.write("Mine."),
    ],
)
def test_only_progress_is_something_to_lose(achieve, a):
    assert (backup.has_progress(a.store), a.path.exists()) == (False, False)
    a.game("83 53").session.save(given_up=True)
    a.store.save_setting("sound", True)
    a.answer("Ada", 0, "6a")
    a.write()
    assert not backup.has_progress(a.store)
    achieve(a)
    assert backup.has_progress(a.store)


def test_a_page_needs_no_library_and_no_lessons(a):
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["numpy", "pandas", "charset_normalizer", "platformdirs"]))
from freecell_widget import backup
from freecell_widget.course import lessons
lessons.course_text = open  # A page with homework has no such files.
print(backup.restore_backup({str(SAMPLE)!r}, store={str(a.path)!r}))
backup.save_backup({str(a.path) + ".json"!r}, store={str(a.path)!r})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ALL
