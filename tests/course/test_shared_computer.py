"""Students who share a computer each have their own answers."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.storage.store import Store, StoreError
from freecell_widget.web.shared_store import SharedStore

from ..controllers.helpers import tell, wait_for_jobs

HERE = Path(__file__).parent
RIGHT, BLANK = "6a 6b 6h", ["", "", ""]

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def opened(name=None, store=True):
    problems = fc.ProblemSet.load(HERE / "problems-1.json", store=store)
    if name:
        assert "refusal" not in tell(problems, do="student", name=name)
    return problems


def play(problems, index, moves):
    tell(problems, do="step", index=index)
    tell(problems, do="restart")
    problems.game.play(moves)
    wait_for_jobs()
    return problems


def shown(problems):
    task = problems._frame["task"]
    return task["studentName"], [step["done"] for step in task["steps"]], str(problems.game.line)


NOBODY = "", [False] * 3, ""


@pytest.fixture
def handed_in(tmp_path):
    def hand_in(problems, name):
        problems.hand_in(tmp_path / "answers.json", name=name)
        return json.loads((tmp_path / "answers.json").read_bytes())["moves"]

    return hand_in


@pytest.fixture
def sample(home):
    home.mkdir()
    return lambda number: shutil.copy(
        HERE / f"stored-answers-{number}.sqlite3", home / "games.sqlite3"
    )


def test_nothing_shows_before_a_name_and_nothing_goes_to_another(handed_in):
    untouched = opened()._frame
    play(play(opened("Ada"), 0, RIGHT), 2, "1a")
    assert opened()._frame == untouched
    assert shown(opened("Bo")) == ("Bo", [False] * 3, "")
    assert handed_in(opened(), "Bo") == BLANK
    assert handed_in(opened(), "Ada") == [RIGHT, "", "1a"]


@pytest.mark.parametrize("store", [True, None])
def test_changing_student_is_one_step_and_loses_nothing(store, handed_in):
    problems = play(opened("Ada Byron", store), 0, RIGHT)
    problems.game.undo(3)
    tell(problems, do="student")
    assert (shown(problems), problems.game.can_redo, problems.student) == (NOBODY, False, None)
    problems.student = "Bo"
    play(problems, 0, "1a")
    assert handed_in(problems, " ada   BYRON") == [RIGHT, "", ""]
    assert handed_in(problems, "Cy") == BLANK
    assert handed_in(problems, "bo") == ["1a", "", ""]


def test_a_view_that_closes_forgets_a_typed_name_but_not_a_programs(handed_in):
    problems = play(opened("Ada"), 0, RIGHT)
    tell(problems, do="close")
    assert shown(problems) == NOBODY
    problems.student = "Ada"
    tell(problems, do="close")
    assert shown(problems) == ("Ada", [True, False, False], "")
    handed_in(problems, "Ada")
    tell(problems, do="close")
    assert shown(problems) == NOBODY


def test_the_snapshot_has_nobodys_moves():
    assert play(opened("Ada"), 2, "1a")._snapshot() == opened()._snapshot()


def test_a_program_plays_hands_in_and_goes_on_with_the_same_game(handed_in):
    play(opened("Bo"), 2, "2a")
    problems = opened()
    game = problems.game
    game.play("6a")
    assert handed_in(problems, "Ada") == ["6a", "", ""]
    game.play("6b 6h")
    assert handed_in(opened(), "Ada") == [RIGHT, "", ""]
    assert opened("Cy")._frame["task"]["unclaimed"] is None


def test_a_program_that_restarts_before_it_hands_in_gets_its_work(handed_in):
    play(opened(), 0, RIGHT)
    play(opened(), 2, "1a")
    assert handed_in(opened(), "Ada") == [RIGHT, "", "1a"]
    assert handed_in(opened(), "Bo") == BLANK


def test_where_another_student_is_known_that_work_must_be_claimed(handed_in):
    other = fc.ProblemSet([617])
    other.student = "Bo"
    other.game.play("83")
    play(opened(), 0, RIGHT)
    problems = opened()
    with pytest.warns(UserWarning, match="solved 1 of 1 problem tried.*claim_answers"):
        assert handed_in(problems, "Ada") == BLANK
    problems.claim_answers()
    assert handed_in(problems, "Ada") == [RIGHT, "", ""]
    with pytest.raises(fc.FreeCellError, match="no answers without a name"):
        problems.claim_answers()
    with pytest.raises(fc.FreeCellError, match="name first"):
        opened().claim_answers()


@pytest.mark.parametrize("number", [1, 2])
def test_stored_answers_with_a_name_belong_to_it(number, sample):
    sample(number)
    assert shown(opened()) == NOBODY
    for name, moves in {"ZOË": [RIGHT, "", "1a"], "Cy": BLANK}.items():
        answers = tell(opened(name), do="handIn", name=name)["data"]["answers"]
        assert json.loads(answers)["moves"] == moves
    assert shown(opened("Zoë"))[1] == [True, False, False]


def test_the_second_form_opens_whole(sample, handed_in):
    sample(2)
    problems = opened("Cy")
    tell(problems, do="claim", mine=True)
    assert [handed_in(problems, name)[2] for name in ("Zoë", "Bo", "Cy")] == ["1a", "2a", "3a"]


def test_stored_answers_without_a_name_are_claimed_by_a_question(sample, handed_in):
    sample(1)
    tasks = [fc.Puzzle(1, goal="home", highlight="AC", max_moves=2), 617]
    problems = fc.ProblemSet(tasks)
    assert problems._frame["task"]["unclaimed"] is None
    with pytest.warns(UserWarning, match="solved 1 of 2 problems tried"):
        assert handed_in(problems, "Bo") == ["", ""]
    tell(problems, do="claim", mine=False)
    assert (problems._frame["task"]["unclaimed"], handed_in(problems, "Bo")) == (None, ["", ""])
    problems.student = "Ada"
    tell(problems, do="claim", mine=True)
    assert shown(problems) == ("Ada", [True, False], "83")
    assert handed_in(fc.ProblemSet(tasks), "Bo") == ["", ""]
    assert handed_in(fc.ProblemSet(tasks), "Ada") == [RIGHT, "83"]


def test_an_older_page_that_renames_its_answers_takes_none_away(sample, handed_in):
    file = sample(1)
    opened("Zoë")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE drafts SET text = replace(text, 'Zoë', 'Bo')")
    assert handed_in(opened(), "Zoë") == [RIGHT, "", "1a"]


def test_a_failed_write_is_made_up_for_even_after_a_change_of_student(monkeypatch, handed_in):
    def fail(store, change):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "write", fail)
        problems = play(opened("Ada"), 0, RIGHT)
        problems.student = "Bo"
        assert "The disk is full" in problems._frame["notice"]
    problems.game.play("1a")
    assert problems._frame["notice"] is None
    assert handed_in(opened(), "Ada") == [RIGHT, "", ""]


@pytest.mark.parametrize("name", ["", " ", "x" * 201, 7])
def test_a_bad_name_changes_nothing(name):
    problems = play(opened("Ada"), 2, "1a")
    with pytest.raises(fc.FreeCellError, match=r"Give your name|A name must be text, not 7"):
        problems.student = name
    assert shown(problems) == ("Ada", [False] * 3, "1a")


@pytest.mark.parametrize("is_right_first", [False, True])
def test_two_tabs_that_write_at_once_keep_both_answers(tmp_path, handed_in, is_right_first):
    one, two = (SharedStore(tmp_path / name) for name in ("one", "two"))
    play(opened("Ada", one.path), 0, "6a")
    two.merge(b"", base := one.changed_file())
    play(play(opened("Ada", one.path), 0, RIGHT), 1, "83")
    play(play(opened("Ada", two.path), 0, "1a"), 2, "2a")
    play(opened("Bo", two.path), 0, "3a")
    first, second = (one, two) if is_right_first else (two, one)
    second.merge(base, first.changed_file())
    assert handed_in(opened(store=second.path), "Ada") == [RIGHT, "83", "2a"]
    assert handed_in(opened(store=second.path), "Bo") == ["3a", "", ""]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_each_student_hands_in_exactly_their_own_work(seed, handed_in):
    rng, names = random.Random(seed), ["Ada", "Bo", "Cy"]
    expected, widgets = {name: list(BLANK) for name in names}, [opened(), opened()]
    for _ in range(25):
        at, name = rng.randrange(2), rng.choice(names)
        if rng.random() < 0.3:
            widgets[at] = opened()
        problems = widgets[at]
        tell(problems, do="student", name=rng.choice([name, name.upper(), f" {name} "]))
        index, moves = rng.choice([(0, RIGHT), (0, "6a"), (0, "1a"), (2, "1a"), (2, "2a")])
        play(problems, index, moves)
        if expected[name][index] != RIGHT:
            expected[name][index] = moves
        assert shown(problems)[1] == [answer == RIGHT for answer in expected[name]]
    assert {name: handed_in(opened(), name) for name in names} == expected
