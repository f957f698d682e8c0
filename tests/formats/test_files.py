import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.formats.files import write_file


def test_saving_works_where_chmod_is_refused_and_opens_the_file_to_nobody_new(
    tmp_path, monkeypatch
):
    def refuse(*arguments, **options):
        raise PermissionError(1, "Operation not permitted")

    path = tmp_path / "mine"
    path.touch(0o600)
    before = path.stat().st_mode
    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(Path, "chmod", refuse)
    write_file(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", before)
    assert list(tmp_path.iterdir()) == [path]


NOT_TO_REPLACE = {"read-only": lambda path: path.touch(0o444), "a folder": Path.mkdir}
if hasattr(os, "mkfifo"):
    NOT_TO_REPLACE["not an ordinary file"] = os.mkfifo


@pytest.mark.parametrize("cause", NOT_TO_REPLACE)
def test_what_must_not_be_replaced_is_left_alone(cause, tmp_path):
    NOT_TO_REPLACE[cause](path := tmp_path / "mine")
    before = path.stat()
    with pytest.raises(fc.FreeCellError, match=f"it is {cause}"):
        write_file(path, b"new")
    after = path.stat()
    assert (after.st_ino, after.st_mode) == (before.st_ino, before.st_mode)
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_keeps_its_mode(tmp_path):
    (path := tmp_path / "mine").touch()
    path.chmod(0o666)
    write_file(path, b"new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o666


@pytest.mark.posix  # Windows finds a user's folders without a home.
def test_a_user_without_a_home_folder_can_deal_and_play(tmp_path):
    code = """
import pwd
def nobody(uid):
    raise KeyError(uid)
pwd.getpwuid = nobody
import freecell_widget as fc
from freecell_widget.cli import main
assert (main(["deal", "1"]), main(["lab"])) == (0, 2)
table = fc.Table(1)
table.game.play("1a")
print(table._frame["notice"])
try:
    table.game.save("~/game")
except fc.FreeCellError as error:
    print(error)
"""
    homes = ("HOME", "XDG_", "FREECELL_HOME")
    env = {name: value for name, value in os.environ.items() if not name.startswith(homes)}
    run = subprocess.run([sys.executable, "-c", code], env=env, cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr
    assert b"no home folder. Name a folder with --folder" in run.stderr
    assert b"not being saved. This user has no home folder" in run.stdout
    assert b"no home folder for the path '~/game'" in run.stdout
    assert list(tmp_path.iterdir()) == []


def small_search():
    return fc.search(next(iter(fc.SMALL_DEALS)))


WRITERS = {
    "trace": lambda path: small_search().trace.save(path),
    "explorer": lambda path: fc.SearchExplorer(small_search()).save(path),
    "problem set": lambda path: fc.ProblemSet([1], store=None).save(path),
    "answers": lambda path: fc.ProblemSet([1], store=None).hand_in(path, name="Ada"),
    "game": lambda path: fc.Game(1).save(path),
    "puzzle": lambda path: fc.Puzzle(1, goal="win", store=None).save(path),
    "stepper": lambda path: fc.Stepper(fc.Line(1, "1a")).save(path),
    "study": lambda path: fc.read_study('[Deal "1"] 6a').save(path),
    "page": lambda path: fc.publish(1, path),
    "checkpoint": lambda path: fc.survey([1], checkpoint=path, workers=1),
    "backup": fc.save_backup,
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_missing_folder_is_named(name, tmp_path):
    with pytest.raises(fc.FreeCellError, match=r"there is no folder '.*missing'\. Make it first"):
        WRITERS[name](tmp_path / "missing" / "out.html")
    assert not (tmp_path / "missing").exists()
