import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell_widget as fc
from freecell_widget.formats import game_file
from freecell_widget.storage.games import WON

from ..positions import lines

FROZEN = Path(__file__).with_name("game-1.txt")
TEXT = FROZEN.read_text()


def restored(text):
    return fc.Game.from_snapshot(game_file.loads(text))


def test_version_1_opens_whole(tmp_path):
    game = fc.Game.load(FROZEN)
    assert (str(game.line), game.start.number) == ("6a 6b 6h 6h bh", 1)
    assert (game.autoplay, game.assisted, game.seconds) == (True, True, 83.5)
    game.save(tmp_path / "again")
    assert game_file.read(tmp_path / "again") == game_file.read(FROZEN)
    game.undo()
    assert str(game.line) == "6a"
    while game.redo():
        pass
    assert str(game.line) == "6a 6b 6h 6h bh 1b 2c"


def test_version_1_with_a_board_and_a_restart_opens_whole(tmp_path):
    frozen = FROZEN.with_name("game-1-board.txt")
    game = fc.Game.load(frozen)
    game.save(tmp_path / "again")
    assert game_file.read(tmp_path / "again") == game_file.read(frozen)
    assert (game.start, game.seconds) == (fc.deal(5, rules=fc.EIGHT_OFF).play("1b"), 0)
    assert (game.redo(), game.redo(), str(game.line)) == (True, True, "2d 3f")


@given(lines(), st.integers(0, 5))
def test_any_game_comes_back_with_its_undo_history(line, undos):
    for start in (line.start, line.boards[len(line.moves) // 2]):
        game = fc.Game(start)
        game.play(line.moves[line.boards.index(start) :])
        game.collect()
        for _ in range(undos):
            game.undo()
        again = restored(game_file.dumps(game.snapshot()))
        assert again.snapshot()[:3] == game.snapshot()[:3]
        assert (again.line, again.can_redo) == (game.line, game.can_redo)


def test_a_file_cut_anywhere_is_refused():
    for size in range(len(TEXT.rstrip())):
        with pytest.raises(fc.FreeCellError, match=r"cut short|not a game file"):
            restored(TEXT[:size])


def test_a_file_saved_again_by_notepad_opens(tmp_path):
    (tmp_path / "game").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-16"))
    assert fc.Game.load(tmp_path / "game").line == fc.Game.load(FROZEN).line


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("game 1", "game 4", "newer release"),
        ("\n1b\n", "\n1a\n", r"action 3. Move 1 \(1a\): That cell"),
        ("autoplay: yes\n", "", "'autoplay' is missing"),
        ("83.500", "nan", r"line 12 .* not a time"),
        ("[undone]", "[moves]", "damaged"),
        ("cells: 4", "cells: 11", "damaged: The number of cells"),
        ("cells: 4", "cells: 4\nrules: Eight Off", "'rules' is not a field"),
        ("deal: 1", "deal: one", "line 7 .*'one'"),
    ],
)
def test_a_damaged_file_is_refused(old, new, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        restored(TEXT.replace(old, new))


def test_capitals_in_the_names_and_a_signature_do_no_harm():
    edited = TEXT.replace("deal: 1", "Deal: 1").replace("[moves]", "[Moves]") + "\n-- \nBest wishes"
    assert game_file.loads(edited) == game_file.loads(TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_the_limit_counts_characters(encoding, tmp_path):
    path = tmp_path / "game"
    path.write_bytes(TEXT.ljust(game_file.MAX_CHARACTERS, "♥").encode(encoding))
    assert fc.Game.load(path).line == fc.Game.load(FROZEN).line
    path.write_bytes(TEXT.ljust(game_file.MAX_CHARACTERS + 1, "♥").encode(encoding))
    with pytest.raises(fc.FreeCellError, match="1,000,000 characters"):
        fc.Game.load(path)


def test_a_win_is_credited_to_the_deal_in_the_file_whatever_its_id(tmp_path):
    store, path = tmp_path / "store", tmp_path / "game"
    game = fc.Game(1, store=store)
    game.play("1a")
    game.save(path)
    path.write_text(path.read_text().replace("deal: 1", "deal: 2"))
    for _ in range(2):
        edited = fc.Game.load(path, store=store)
        edited.play(fc.solve(edited.board).solution)
    with closing(sqlite3.connect(store)) as db:
        outcomes = db.execute("SELECT deal, outcome = ? FROM games ORDER BY deal", (WON,))
        assert list(outcomes) == [(1, False), (2, True)]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game"
    path.write_text(TEXT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(fc.FreeCellError, match="No space left"):
        fc.Game(2).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (TEXT, [path])


@settings(max_examples=300)
@given(st.text(max_size=8), st.integers(0, len(TEXT)), st.integers(0, 12))
def test_only_our_own_errors_come_out(noise, at, cut):
    with suppress(fc.FreeCellError):
        assert restored(TEXT[:at] + noise + TEXT[at + cut :]).line.start.rules


@pytest.mark.parametrize(("back", "seconds"), [(fc.Game.restart, 0), (lambda g: g.undo(2), 83.5)])
def test_only_restart_resets_the_saved_clock(back, seconds):
    game = fc.Game.load(FROZEN)
    back(game)
    assert restored(game_file.dumps(game.snapshot())).seconds == pytest.approx(seconds, abs=5)
