import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import freecell_widget as fc
from freecell_widget.play import clock

from ..controllers.helpers import tell

EASY, HARD = 2, 1


@pytest.fixture
def file(home):
    return home / "games.sqlite3"


def sql(file, query):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(query).fetchall()


def win(table, number, goal="short"):
    table.game = number
    table.game.play(fc.solve(number, goal=goal).solution.moves)


def python(code, *arguments):
    script = f"import os, sys, freecell_widget as fc\n{code}"
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)])


def test_nothing_is_written_before_a_move_or_without_a_store(home):
    fc.Table(1)
    fc.Table(1, store=None).game.play("1a")
    fc.Game(1).play("1a")
    assert fc.records().played.sum() == 0
    assert not home.exists()


def test_continue_brings_back_history_clock_and_assistance(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    game = fc.Table(1, autoplay=True).game
    game.play("6a 6b 1b")
    game.hint()
    now[0] = 40
    game.undo()
    now[0] = 9_000
    offered = fc.Table(5)
    assert re.fullmatch(
        r"You left deal 1 \w+day at \d\d:\d\d, after 2 moves\.", offered._frame["resumable"]["text"]
    )
    tell(offered, do="continue", save=offered._frame["resumable"]["save"])
    for again in (offered.game, fc.Table.resume().game):
        assert again.snapshot()[:3] == game.snapshot()[:3]
        assert (again.seconds, again.assisted, again.autoplay) == (40, True, True)
    assert fc.records().played.sum() == 1


def test_the_clock_stops_while_nobody_looks(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    table = fc.Table(1)
    table.game.play("1a")
    for now[0], visible in ((10, False), (5_000, True), (5_005, False)):
        tell(table, do="visible", visible=visible)
    assert table.game.seconds == 15


def test_resume_with_nothing_to_resume_says_so():
    assert "no unfinished game" in fc.Table.resume()._frame["hint"]["text"]


def test_settings_are_remembered_but_arguments_are_not():
    table = fc.Table(1, four_colour=True)
    table.sound = table.autoplay = True
    again = fc.Table(1)
    assert (again.sound, again.game.autoplay, again.four_colour) == (True, True, False)


def test_a_streak_ends_only_when_a_started_game_is_given_up():
    table = fc.Table(EASY)
    win(table, EASY)
    fc.Table(EASY).game.play("1a")  # the cell is run again
    table.game = EASY  # never started
    win(table, EASY)
    assert fc.records().loc["easy"].tolist()[:4] == [3, 2, 2, 2]
    table.game = EASY
    table.game.play("1a")
    table.game.restart()
    tell(table, do="dealLevel", level="hard", choice="giveUp")
    assert fc.records().loc["easy"].tolist()[:4] == [4, 2, 0, 2]


def test_a_win_counts_once_however_often_it_is_undone_or_loaded(tmp_path):
    table = fc.Table(HARD)
    win(table, HARD)
    for _ in range(3):
        table.game.undo()
        table.game.redo()
    table.game.undo()
    table.game.save(tmp_path / "won")
    fc.Table(fc.Game.load(tmp_path / "won")).game.redo()
    table.game = EASY
    assert fc.records().loc["hard"].tolist()[:4] == [1, 1, 1, 1]
    assert fc.Table(5)._frame["resumable"] is None


def test_bests_are_announced_but_an_assisted_win_sets_none():
    table = fc.Table(HARD)
    win(table, HARD, "fast")
    slow = table.game.move_count
    table.game = HARD
    table.game.hint()
    table.game.restart()
    table.game.play(fc.solve(HARD).solution.moves)
    assert (table._frame["bests"], fc.records().fewest_moves["hard"]) == ([], slow)
    win(table, HARD)
    assert [best.split(":")[0] for best in table._frame["bests"]] == [
        "New best for Hard deals",
        "New best for this deal",
    ]
    assert fc.records(by="deal").loc["FreeCell", HARD].fewest_moves == table.game.move_count < slow
    ax = fc.plot.progress(ax=Figure().subplots())
    assert sum(len(dots.get_offsets()) for dots in ax.collections) == 3


def test_the_daily_deal_has_records_of_its_own():
    game = fc.Table.daily("2027-01-01").game
    game.play(fc.solve(game.start).solution)
    assert fc.records().wins.to_dict() == {
        "easy": 0,
        "normal": 1,
        "hard": 0,
        "daily": 1,
        "other": 0,
    }


def test_a_process_killed_while_it_writes_loses_nothing_that_was_saved(file):
    code = """
from freecell_widget.play import autosave
game = fc.Game(1, store=True)
game.play("1a 2b")
write_save = autosave.write_save
def die(db, save, **options):
    db.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
    write_save(db, save._replace(text="x" * 500_000), **options)
    os._exit(9)
autosave.write_save = die
game.play("3c")
"""
    assert python(code).wait() == 9
    assert Path(f"{file}-journal").stat().st_size > 0
    assert file.stat().st_size > 300_000
    assert str(fc.Table.resume().game.line) == "1a 2b"
    assert sql(file, "PRAGMA integrity_check") == [("ok",)]


def test_several_kernels_at_once_two_of_them_on_one_saved_game(file, tmp_path):
    fc.Game(1, store=True).play("1a")
    code = """
import time
from freecell_widget.play.unfinished import Store, unfinished_games
name = sys.argv[1]
saved = unfinished_games(Store.open(True), 9)
game = saved[-1].open() if name in "bc" else fc.Game(int(name), store=True)
open(os.path.join(sys.argv[2], sys.argv[1]), "w").close()
while len(os.listdir(sys.argv[2])) < 4:
    time.sleep(0.01)
game.play("2" + (sys.argv[1] if sys.argv[1] in "bc" else "a"))
for _ in range(20):
    game.undo(), game.redo()
sys.exit(game.session.autosave.notice)
"""
    (ready := tmp_path / "ready").mkdir()
    kernels = [python(code, name, ready) for name in "bc78"]
    assert [kernel.wait(120) for kernel in kernels] == [0] * 4
    moves = sorted(
        text.split("[moves]")[1].split()[:-2] for (text,) in sql(file, "SELECT text FROM saves")
    )
    assert moves == [["1a", "2b"], ["1a", "2c"], ["2a"], ["2a"]]
    assert fc.records().played.sum() == 3


def test_two_kernels_that_win_one_saved_game_win_it_once():
    line = fc.solve(HARD).solution
    fc.Table(HARD).game.play(line.moves[:5])
    for table in [fc.Table.resume(), fc.Table.resume()]:
        table.game.play(line.moves[5:])
    assert fc.records().loc["hard"].tolist()[:2] == [1, 1]


@pytest.mark.parametrize("damage", [lambda data: b"my notes" * 99, lambda data: data[:5_000]])
def test_a_damaged_store_is_set_aside_and_the_game_saved_anew(file, damage):
    table = fc.Table(1)
    table.game.play("1a")
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    table.game.play("2b")
    (aside,) = file.parent.glob("*.damaged-*")
    assert aside.read_bytes() == damaged
    assert str(aside) in table._frame["notice"]
    assert str(fc.Table.resume().game.line) == "1a 2b"


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 99", "newer release"), ("application_id = 7", "another program")],
)
def test_a_store_that_is_not_ours_is_left_untouched(file, pragma, cause):
    fc.Game(1, store=True).play("1a")
    sql(file, f"PRAGMA {pragma}")
    before, table = file.read_bytes(), fc.Table(2)
    table.game.play("1a")
    table.sound = True
    assert cause in table._frame["notice"]
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = 1", "readonly"), ("max_page_count = 1", "full")]
)
def test_play_goes_on_when_the_disk_refuses_and_is_saved_later(monkeypatch, pragma, cause):
    def connect(*args, real=sqlite3.connect, **options):
        db = real(*args, **options)
        db.execute(f"PRAGMA {pragma}")
        return db

    table = fc.Table(1)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        tell(table, do="move", card="6S", to="a")
        assert cause in table._frame["notice"]
    table.game.play("2b")
    assert not table._frame["notice"]
    assert str(fc.Table.resume().game.line) == "1a 2b"


def test_a_game_without_a_table_warns_once(tmp_path):
    (tmp_path / "file").touch()
    game = fc.Game(1, store=tmp_path / "file/games.sqlite3")
    with pytest.warns(UserWarning, match="not being saved") as caught:
        game.play("1a"), game.play("2b")
    assert len(caught) == 1


def test_playing_a_solution_is_assistance():
    fc.Table(HARD).game.play(fc.solve(HARD).solution)
    assert (fc.records().wins["hard"], fc.records().best_seconds.isna().all()) == (1, True)


def test_playing_again_after_a_win_is_a_new_game():
    table, line = fc.Table(HARD), fc.solve(HARD).solution
    win(table, HARD, "fast")
    table.game.restart()
    table.game.play(line.moves[:1])
    assert (table._frame["bests"], fc.Table.resume().game.move_count) == ([], 1)
    table.game.play(line.moves[1:])
    assert fc.records().loc["hard"].tolist()[:5] == [2, 2, 2, 2, line.move_count]


def test_a_loaded_game_is_the_game_that_was_saved(tmp_path):
    table, line = fc.Table(HARD), fc.solve(HARD).solution
    table.game.play(line.moves[:-1])
    table.game.save(tmp_path / "nearly")
    for _ in range(3):
        table.game = fc.Game.load(tmp_path / "nearly")
        table.game.play(line.moves[-1])
    assert fc.records(by="game").outcome.tolist() == ["won"]


def test_continue_is_not_misled_by_an_old_table_or_a_stray_move():
    old = fc.Table(1)
    old.game.play("1a")
    fc.Table.resume().game.play("2b 3c")
    old.autoplay = True
    stray = fc.Table(617).game
    stray.play("1a")
    stray.undo()
    assert str(fc.Table.resume().game.line) == "1a 2b 3c"


def test_a_wrong_path_is_not_taken_for_a_damaged_store(tmp_path):
    fc.Game(1).save(path := tmp_path / "game.txt")
    with pytest.raises(fc.FreeCellError, match="is not a store"):
        fc.records(store=path)
    assert fc.Game.load(path).start == fc.deal(1)


@pytest.mark.parametrize("name", ["mine.db", "mine.sqlite3", "mine.txt"])
def test_a_file_that_was_never_a_store_is_left_alone(name, tmp_path):
    (tmp_path / name).write_text("My own notes. " * 20)
    with pytest.raises(fc.FreeCellError, match="not a store"):
        fc.records(store=tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_path_that_ends_in_a_slash_is_a_folder(tmp_path):
    fc.Game(1, store=f"{tmp_path}/new/").play("1a")
    assert (tmp_path / "new/games.sqlite3").is_file()


def test_a_started_game_is_kept_from_when_it_is_put_on_a_table():
    game = fc.Game(617)
    game.play("1a")
    fc.Table(game)
    assert fc.Table.resume().game.line == game.line


def test_any_unfinished_game_can_be_continued_and_none_is_given_up_for_it():
    for number in (5, 6, 7):
        fc.Game(number, store=True).play("1a")
    assert fc.Table(5)._frame["resumableOfDeal"]["text"].startswith("You left deal 5 ")
    table = fc.Table.resume()
    games = tell(table, do="unfinished")["data"]["games"]
    assert [game["text"][9:15] for game in games] == ["deal 6", "deal 5"]
    tell(table, do="continue", save=games[1]["save"])
    assert table.game.line == fc.Line(5, "1a")
    assert set(fc.records(by="game").outcome) == {"unfinished"}


@pytest.mark.parametrize("store", [True, None])
def test_help_after_a_win_counts_only_for_the_next_game(store):
    table = fc.Table(EASY, store=store)
    win(table, EASY)
    first = table._frame["win"]
    table.game.undo()
    assert "data" not in tell(table, do="review")
    table.game.hint()
    table.game.redo()
    assert (table._frame["status"]["assisted"], table._frame["win"]) == (False, first)
    moves = table.game.line.moves
    table.game.restart()
    assert (table._frame["status"]["assisted"], table._frame["win"]) == (True, None)
    table.game.play(moves)
    assert table._frame["status"]["assisted"]
    assert sorted(fc.records(by="game").assisted) == ([False, True] if store else [])


def test_a_loaded_game_shows_the_win_that_the_records_have(tmp_path):
    table = fc.Table(EASY)
    win(table, EASY)
    table.game.mark_assisted()
    table.game.save(tmp_path / "won")
    assert not fc.Table(fc.Game.load(tmp_path / "won"))._frame["status"]["assisted"]
