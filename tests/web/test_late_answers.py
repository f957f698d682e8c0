"""A right answer gets its tick, even if the player has gone on before the solver has loaded."""

import pytest

import freecell_widget as fc
from freecell_widget.course import bank, lessons
from freecell_widget.jobs import runner, turns
from freecell_widget.web.contents import contents_of

from .test_dispatcher import FakeTab

DIG = fc.Line(1, "6a 6b 6h")


@pytest.fixture
def load_solver(monkeypatch):
    """Jobs wait until this function is called."""
    held = []
    monkeypatch.setattr(runner, "IN_BROWSER", True)
    monkeypatch.setattr(turns, "start_soon", held.append)

    def load(tab):
        while held:
            held.pop(0)()
        tab.dispatcher.flush()

    return load


def task_of(tab, model):
    return tab.states[model]["_frame"]["task"]


def ticks(tab, model):
    return [step["done"] for step in task_of(tab, model)["steps"]]


@pytest.fixture
def homework(tmp_path):
    dig = fc.Puzzle(1, goal="home", highlight="AC", max_moves=2)
    hasty = fc.Puzzle(1, goal="home", highlight="AC", max_moves=1)
    sections = contents_of(fc.ProblemSet([dig, hasty, "columns"], store=None)).sections

    def open_as(name):
        tab = FakeTab(tmp_path / "games.sqlite3", sections)
        tab.request("open", "problems", {})
        tab.do("problems", "student", name=name)
        return tab

    return open_as


def test_homework_is_ticked_after_the_student_has_gone_on(homework, load_solver):
    tab = homework("Zoë")
    for index in (1, 2):
        tab.play("problems", DIG.moves)
        tab.do("problems", "step", index=index)
    assert task_of(tab, "problems")["checkingOthers"]
    load_solver(tab)
    assert ticks(tab, "problems")[:3] == [True, False, False]
    assert not task_of(tab, "problems")["checkingOthers"]


def test_an_answer_of_a_page_that_was_closed_is_ticked_for_its_own_student(homework, load_solver):
    tab = homework("Zoë")
    tab.do("problems", "step", index=2)
    tab.play("problems", lessons.lesson("columns").exercises[0].solution.moves)
    tab.do("problems", "student", name="Ada")
    load_solver(tab)
    assert not any(ticks(tab, "problems"))
    load_solver(tab := homework("Zoë"))
    assert ticks(tab, "problems")[:3] == [False, False, True]


def test_an_exercise_of_the_course_is_ticked(tmp_path, load_solver):
    tab = FakeTab(tmp_path / "games.sqlite3")
    tab.request("open", "course", {"lesson": "cells", "step": "0"})
    tab.play("course", lessons.lesson("cells").exercises[0].solution.moves)
    tab.do("course", "lesson", name="columns")
    load_solver(tab)
    assert not any(ticks(tab, "course"))
    tab.do("course", "lesson", name="cells")
    assert ticks(tab, "course")[:2] == [True, False]


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_puzzle_counts_once(tmp_path, load_solver, goes_on):
    tab = FakeTab(tmp_path / "games.sqlite3")
    tab.request("open", "puzzles", {"puzzle": (id := next(iter(bank.entries())))})
    series = tab.dispatcher._models["puzzles"].controller.series
    tab.play("puzzles", series.task.solution.moves)
    tab.do("puzzles", "onward" if goes_on else "undo")
    load_solver(tab)
    assert [(attempt.puzzle, attempt.solved) for attempt in series.attempts] == [(id, True)]
