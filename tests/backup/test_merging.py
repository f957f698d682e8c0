"""A restore loses nothing on either side, and adds nothing twice."""

import random
import shutil
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget import backup
from freecell_widget.course import bank, lessons, training
from freecell_widget.storage.attempts import Attempt, add_attempt, all_attempts
from freecell_widget.web.shared_store import SharedStore

from ..controllers.helpers import tell
from ..controllers.study_helpers import TEXT, comment, history, moves
from ..course.test_shared_computer import RIGHT, opened, play, shown
from .players import SMALL, Device

TESTS = Path(__file__).parents[1]


def assert_nothing_new(device, data):
    before = device.rows()
    assert str(device.restore(data)) == "The backup has nothing new."
    assert device.rows() == before


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_two_devices_that_play_and_exchange_backups(seed, a, b, tmp_path):
    rng, taken = random.Random(seed), {a: [], b: []}
    for _ in range(6):
        for _ in range(8):
            rng.choice([a, b]).act(rng)
        here, there = rng.sample([a, b], 2)
        data, mine, theirs = there.backup(), here.work(), there.work()
        taken[here] += [data, here.backup()]
        won = set(here.sql("SELECT * FROM games WHERE outcome = 'won'"))
        settings = here.store.settings()
        assert here.restore(data).unreadable == 0
        final = {("assisted", row[0]) for row in won}
        assert mine | (theirs - final) <= here.work() <= mine | theirs
        assert won <= here.rows()["games"]
        assert settings.items() <= here.store.settings().items()
        for old in taken[here]:
            assert_nothing_new(here, old)
    new = Device(tmp_path / "new.sqlite3")
    new.restore(a)
    assert new.work() == a.work()
    a.restore(b)
    b.restore(a)
    assert a.lines() == b.lines()
    assert fc.records(store=a.path).wins.tolist() == fc.records(store=b.path).wins.tolist()


@pytest.mark.parametrize("sample", sorted(TESTS.glob("*/*.sqlite3")), ids=lambda path: path.name)
def test_every_released_store_is_backed_up_whole(sample, a, b):
    shutil.copy(sample, a.path)
    assert b.restore(a)
    assert a.path.read_bytes() == sample.read_bytes()
    assert b.rows() == a.rows()
    assert_nothing_new(a, b.backup())


def test_kinds_of_a_later_release_survive(a, b):
    a.sql("INSERT INTO drafts VALUES ('cloud:x', 'T', 5.0, 'é'), ('answers:v2:x', 'Ada', 5.0, '')")
    a.sql("INSERT INTO settings VALUES ('tilt', -7)")
    assert str(b.restore(a)) == "Restored 1 setting and 2 other items."
    assert b.rows() == a.rows()


# Games


def test_a_game_that_moved_on_in_one_place_takes_that_state(a, b):
    game = a.game("83")
    b.restore(a)
    for step, line in ((lambda: game.play("53 6a"), "83 53 6a"), (game.undo, "83 53")):
        step()
        assert_nothing_new(a, b.backup())
        assert str(b.restore(a)) == "Updated 1 game."
        assert b.lines() == [line]
        assert b.rows()["games"] == a.rows()["games"]
    game.session.save(given_up=True)
    b.restore(a)
    assert (b.lines(), b.rows()["games"]) == ([], a.rows()["games"])


def test_the_larger_tree_stands_whatever_the_clocks_say(a, b):
    game = a.game("83")
    b.restore(a)
    game.play("53")
    b.sql("UPDATE saves SET updated = updated + 9999, version = 99")
    b.restore(a)
    assert b.lines() == ["83 53"]


def test_a_game_that_went_two_ways_keeps_both_lines(a, b):
    game = a.game("83")
    b.restore(a)
    game.play("53")
    b.unfinished()[0].play("1a")
    b.restore(a)
    assert (b.lines(), len(b.rows()["games"])) == (["83 1a", "83 53"], 1)


def test_an_open_table_does_not_write_over_a_restored_game(a, b):
    table = fc.Table(617, store=a.path)
    table.game.play("83")
    b.restore(a)
    b.unfinished()[0].play("53 6a")
    a.restore(b)
    table.autoplay = True
    table.game.session.save_time()
    assert (a.lines(), a.sql("SELECT moves FROM games")) == (["83 53 6a"], [(3,)])
    table.game.play("1a")
    assert a.lines() == ["83 1a", "83 53 6a"]


def win(game):
    while not game.can_finish:
        game.play(game.board.legal_moves()[0])
    game.finish()


def test_a_win_counts_once_and_help_is_not_forgotten(a, b):
    game = a.game("1a", fc.deal(1, rules=SMALL))
    b.restore(a)
    b.unfinished()[0].mark_assisted()
    win(game)
    b.restore(a)
    a.restore(b)
    query = "SELECT outcome, assisted FROM games"
    assert (a.sql(query), b.sql(query), b.lines()) == ([("won", 0)], [("won", 1)], [])
    assert fc.records(by="game", store=b.path).line[0].end.is_won


def test_one_id_with_two_deals_makes_two_games(a, b, tmp_path):
    a.game("1a", 1).save(file := tmp_path / "game.txt")
    file.write_text(file.read_text().replace("deal: 1", "deal: 2"))
    fc.Game.load(file, store=b.path)
    for _ in range(2):
        a.restore(b)
        b.restore(a)
    for device in (a, b):
        assert sorted(device.sql("SELECT deal FROM games")) == [(1,), (2,)]
        assert sorted(game.start.number for game in device.unfinished()) == [1, 2]


def test_what_was_deleted_by_hand_comes_back(a):
    game = a.game("83")
    a.write("Mine.")
    data, before = a.backup(), a.rows()
    fc.Game.delete(game.session.id, store=a.path)
    board = fc.StudyBoard(1, store=a.path)
    (draft,) = tell(board, do="drafts")["data"]["drafts"]
    tell(board, do="deleteDraft", key=draft["key"], choice="delete")
    assert str(a.restore(data)) == "Restored 1 game and 1 study."
    assert a.rows() == before


# Lessons and the trainer


@pytest.mark.slow
def test_ticks_add_up_to_a_finished_lesson(a, b):
    for index in range(len(lessons.lesson("rules").exercises)):
        (b if index else a).learn("rules", index)
    assert not fc.Lesson.progress(store=b.path)["rules"]
    b.restore(a)
    assert fc.Lesson.progress(store=b.path)["rules"]


def attempt_all(device, results, earlier=()):
    """Write attempts with the rating that the trainer gives them."""
    attempts = list(earlier)
    for puzzle, time, is_solved in results:
        attempts.append(
            Attempt(puzzle, time, is_solved, training.rating_after(attempts, puzzle, is_solved))
        )
    device.store.write(lambda db: [add_attempt(db, attempt) for attempt in attempts])
    return attempts


def elo(results):
    rating, seen = 1000, set()
    for count, (puzzle, _, is_solved) in enumerate(results):
        expected = 1 / (1 + 10 ** ((bank.entry(puzzle).rating - rating) / 400))
        rating += 0 if puzzle in seen else (48 if count < 10 else 24) * (is_solved - expected)
        seen.add(puzzle)
    return rating


@pytest.mark.parametrize("places", [(0, 1), (200, 201), (500, 501)])
def test_the_rating_is_that_of_the_joined_history(places, a, b):
    rng, ids = random.Random(1), list(bank.entries())
    results = [(rng.choice(ids), 1e9 + at, rng.random() < 0.9) for at in range(502)]
    many = attempt_all(a, [result for at, result in enumerate(results) if at not in places])
    attempt_all(b, [results[at] for at in places])
    assert str(b.restore(a)) == "Restored 500 puzzle attempts."
    a.restore(b)
    for device in (a, b):
        assert [attempt[:3] for attempt in device.store.read(all_attempts)] == results
        assert fc.Trainer(store=device.path).rating == round(elo(results))
    assert abs(elo(results) - many[-1].rating) < 50 < elo(results) - 1000


# Studies


def test_a_study_that_differs_keeps_the_later_text_and_has_the_other_in_its_history(a, b):
    a.write("From A.")
    b.write("From B.")
    from_a = a.backup()
    assert str(a.restore(b)) == str(b.restore(from_a)) == "Updated 1 study."
    for device in (a, b):
        board = fc.StudyBoard(TEXT, store=device.path)
        assert "From B." in moves(board)
        assert any("From A." in text for _, text in history(board))


def test_a_study_that_went_on_elsewhere_is_taken_whatever_the_clocks_say(a, b):
    a.write("First.")
    b.restore(a)
    b.write("Second.")
    a.sql("UPDATE drafts SET updated = updated + 9999")
    board = fc.StudyBoard(TEXT, store=a.path)
    a.restore(b)
    comment(board, "83 53", "Typed on an open board.")
    assert "{Second.} 53 {Typed on an open board.}" in moves(fc.StudyBoard(TEXT, store=a.path))


def test_texts_that_history_has_dropped_do_not_come_back(a):
    board, backups = fc.StudyBoard(TEXT, store=a.path), []
    for text in ("T", "Ty", "Typ", *(f"Note {number}." for number in range(55))):
        comment(board, "83", text)
        backups.append(a.backup())
    for data in backups[:6]:
        assert_nothing_new(a, data)


def test_a_study_that_has_moved_to_a_file_does_not_come_back(a, tmp_path):
    a.write("Mine.")
    data = a.backup()
    board = fc.StudyBoard(TEXT, path=tmp_path / "my.study", store=a.path)
    comment(board, "83", "Later.")
    assert_nothing_new(a, data)


def test_a_study_file_here_stands(a, b, tmp_path):
    path = tmp_path / "my.study"
    for device, text in ((a, "From A."), (b, "From B.")):
        path.unlink(missing_ok=True)
        comment(board := fc.StudyBoard(TEXT, path=path, store=device.path), "83", text)
        board.close()
    b.restore(a)
    board = fc.StudyBoard(TEXT, path=path, store=b.path)
    assert "From B." in moves(board)
    assert any("From A." in text for _, text in history(board))


# Homework


def test_a_right_answer_is_never_replaced_by_an_unfinished_one(a, b):
    a.answer("Ada", 0, RIGHT)
    b.answer("ada", 0, "6a")
    from_a = a.backup()
    a.restore(b)
    b.restore(from_a)
    for device in (a, b):
        problems = opened("Ada", device.path)
        tell(problems, do="step", index=0)
        assert shown(problems) == ("Ada", [True, False, False], RIGHT)


def test_work_that_got_a_name_does_not_come_back_without_one(a):
    problems = play(opened(store=a.path), 0, "6a")
    data = a.backup()
    tell(problems, do="student", name="Ada")
    assert_nothing_new(a, data)


def test_two_answer_files_of_the_first_form_are_both_kept(a, b):
    for device in (a, b):
        shutil.copy(TESTS / "course/stored-answers-1.sqlite3", device.path)
    expected = shown(opened("Zoë", a.path))
    b.sql("UPDATE drafts SET text = json_set(text, '$.name', 'Bo', '$.moves', json('[\"2a\"]'))")
    shutil.copy(TESTS / "course/stored-answers-1.sqlite3", a.path)
    b.restore(a)
    assert_nothing_new(b, a.backup())
    assert any(expected[1])
    assert shown(opened("Zoë", b.path)) == expected
    assert shown(opened("Bo", b.path)) == ("Bo", [False] * 3, "2a")


def test_a_shared_computer_gives_only_the_named_students_homework(a):
    a.answer("Ada", 0, RIGHT)
    a.answer(None, 2, "3a")
    assert (a.backup(students=[]), backup.students_left_out(a.store, [])) == (a.backup(), 0)
    a.answer("Bo", 2, "2a")
    for students, left_out, kept in ((None, 0, 3), ([" ADA"], 1, 1), ([], 2, 0)):
        data = a.backup(students=students)
        found = [text in data for text in (b'"Ada"', b'"Bo"', b'"3a"')]
        assert found == [at < kept for at in range(3)]
        assert backup.students_left_out(a.store, students) == left_out


# Tabs


def tab(device, path):
    """Return a tab's copy of a store, and what merges its changes into the device's file."""
    shutil.copy(device.path, path)
    base = path.read_bytes()

    def sync():
        SharedStore(path).merge(base, device.path.read_bytes())
        shutil.copy(path, device.path)

    return Device(path), sync


@pytest.mark.parametrize("order", [1, -1])
def test_a_restore_survives_a_tab_that_knows_nothing_of_it(order, a, b, tmp_path):
    ids = list(bank.entries())
    results = [(ids[at], 1e9 + at, True) for at in range(30)]
    a.game("83")
    a.write("First.")
    b.restore(a)
    b.unfinished()[0].play("53")
    b.write("Restored.")
    b.answer("Ada", 0, RIGHT)
    attempt_all(b, results[:-1])
    (restoring, first), (stale, second) = (tab(a, tmp_path / name) for name in "xy")
    restoring.restore(b)
    stale.unfinished()[0].play("1a")
    stale.write("Stale.")
    stale.answer("Ada", 0, "6a")
    attempt_all(stale, results[-1:])
    for sync in (first, second)[::order]:
        sync()
    assert b.work() <= a.work()
    assert "83 53" in a.lines()
    assert fc.Trainer(store=a.path).rating == round(elo(results))


def test_two_tabs_that_restore_one_file_count_it_once(a, b, tmp_path):
    a.game("83")
    b.restore(a)
    b.unfinished()[0].play("53")
    attempts = attempt_all(b, [(id, 1e9 + at, True) for at, id in enumerate([*bank.entries()][:3])])
    for device, sync in [tab(a, tmp_path / name) for name in "xy"]:
        device.restore(b)
        sync()
    assert (a.lines(), a.store.read(all_attempts)) == (["83 53"], attempts)
