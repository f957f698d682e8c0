import json
import shutil
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.course.task import MAX_TEXT
from freecell_widget.web.sources import read_source

from ..controllers.helpers import tell, wait_for_jobs

SET, ANSWERS = (Path(__file__).with_name(name) for name in ("problems-1.json", "answers-1.json"))


def hand_in(folder, file, **changes):
    (folder / file).write_text(json.dumps(json.loads(ANSWERS.read_bytes()) | changes))


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_opens_whole_and_keeps_its_answers(version, tmp_path):
    problems = fc.ProblemSet.load(SET.with_name(f"problems-{version}.json"))
    problems.save(tmp_path / ".again")
    assert (tmp_path / ".again").read_bytes() == SET.with_name("problems-2.json").read_bytes()
    shutil.copy(ANSWERS, tmp_path)
    marks = problems.mark(tmp_path)
    assert marks[["student", "problem", "verdict", "moves"]].values.tolist() == [
        ["Zoë", 1, "correct", 2],
        ["Zoë", 2, "wrong", 3],
        ["Zoë", 3, "unfinished", 1],
    ]
    assert fc.Stepper(marks.line[1]).line == fc.Line(617, "1a 1b 1c")


def test_a_set_gathers_every_kind_and_gives_nothing_away(tmp_path):
    rows = fc.puzzles("hold").head(2)
    problems = fc.ProblemSet(
        [*rows.id, fc.Puzzle.by_id(rows.id[0]), "undo", fc.Lesson("aces"), 2], title="Week 1"
    )
    assert (repr(problems), len(fc.ProblemSet(rows)._series.tasks)) == (
        "<ProblemSet: Week 1, 10 problems>",
        2,
    )
    problems.save(tmp_path / "set")
    assert fc.Puzzle.by_id(rows.id[0])._task.teaching.explanation not in (
        tmp_path / "set"
    ).read_text("utf-8")
    assert fc.ProblemSet.load(tmp_path / "set")._series.tasks == problems._series.tasks
    assert all("no hints" in tell(problems, do=do)["refusal"] for do in ("hint", "solve"))


def test_a_student_stops_goes_on_and_keeps_a_right_answer():
    first = fc.ProblemSet.load(SET)
    first.student = "Ada"
    first.game.play("6a 6b 6h")
    wait_for_jobs()
    tell(first, do="restart")
    tell(first, do="step", index=2)
    first.game.play("1a")
    second = fc.ProblemSet.load(SET)
    second.student = "Ada"
    assert [step["done"] for step in second._frame["task"]["steps"]] == [True, False, False]
    second.game.play("83")
    tell(second, do="step", index=2)
    assert str(second.game.line) == "1a"
    assert "Give your name" in tell(first, do="handIn", name=" ")["refusal"]
    answers = json.loads(tell(first, do="handIn", name="Ada")["data"]["answers"])
    assert answers["moves"] == ["6a 6b 6h", "83", "1a"]


def test_every_file_is_a_row_and_no_score_is_trusted(tmp_path):
    hand_in(tmp_path, "zoe.json")
    hand_in(tmp_path, "zoe (1).json")
    hand_in(tmp_path, "zoe-old.json", name=" ZOË", written="2020", moves=["", "", ""])
    hand_in(
        tmp_path, "cheat.json", name="=1+1", moves=["6h", "", "1a " * 1_001], score=3, correct=True
    )
    hand_in(tmp_path, "foreign.json", name="Bo", problem_set="0" * 16)
    hand_in(tmp_path, "short.json", name="Cy", moves=[""])
    hand_in(tmp_path, "newer.json", version=2)
    (tmp_path / "cut.json").write_bytes(ANSWERS.read_bytes()[:60])
    (tmp_path / "photo.png").write_bytes(bytes(range(256)))
    (tmp_path / "gone").symlink_to("nowhere")
    marks = fc.ProblemSet.load(SET).mark(tmp_path)
    causes = marks[marks.problem.isna()].set_index("file").error
    for file, cause in {
        "zoe (1).json": "doubled. zoe.json has the same",
        "zoe-old.json": "other answers",
        "foreign.json": "another problem set",
        "short.json": "1 answers for 3",
        "newer.json": "newer release",
        "cut.json": "cut short",
        "photo.png": "not an answer file",
        "gone": "not an ordinary file",
    }.items():
        assert cause in causes.pop(file)
    assert causes.empty
    cheat = marks[marks.file == "cheat.json"]
    assert (cheat.student.iloc[0], cheat.verdict.tolist()) == ("'=1+1", ["error", "blank", "error"])
    assert marks.groupby("student").correct.sum()[["Zoë", "'=1+1"]].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ([], "1 to 100"),
        ([1] * 101, "1 to 100"),
        ("cells", "must be a list"),
        (["p0"], "No puzzle"),
        ([11982], "No solution"),
    ],
)
def test_bad_tasks(tasks, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.ProblemSet(tasks)


def test_handing_in_from_an_older_widget_keeps_the_newer_answer(tmp_path):
    older, newer = fc.ProblemSet([1]), fc.ProblemSet([1])
    newer.game.play("6a")
    wait_for_jobs()
    older.hand_in(name="Zoë", path=tmp_path / "zoe.json")
    assert str(older.mark(tmp_path).line[0]) == "6a"


def test_the_moves_on_the_board_are_handed_in_whatever_another_widget_has(tmp_path):
    one, other = fc.ProblemSet([617]), fc.ProblemSet([617])
    one.student = other.student = "Ada"
    one.game.play("83 53")
    other.game.play("1a")
    one.hand_in(tmp_path / "ada.json", name="Ada")
    assert str(one.mark(tmp_path).line[0]) == "83 53"


@pytest.mark.slow
@pytest.mark.parametrize("letter", ["x", '"', "\x01"])
def test_the_longest_set_is_saved_and_read_again(letter, tmp_path):
    longest = letter * MAX_TEXT
    lesson = fc.Lesson(617, longest, title=longest, store=None)
    fc.ProblemSet([lesson] * 100, longest, store=None).save(path := tmp_path / "set.json")
    for series in (fc.ProblemSet.load(path, store=None)._series, read_source(path)):
        assert [(task.title, task.text) for task in series.tasks] == [(longest, longest)] * 100
