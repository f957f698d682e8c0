import time
from collections import Counter
from importlib.resources import files

import pytest

import freecell_widget as fc
from freecell_widget.course import bank, themes, training
from freecell_widget.course.assessment import assess
from freecell_widget.course.goal_search import GoalSearch
from freecell_widget.model.board import canonical_key

from ..controllers.helpers import tell, wait_for_jobs

ENTRIES = list(bank.entries().values())


def test_the_bank_is_large_varied_and_small_on_disk():
    table = fc.puzzles()
    assert len(set(map(canonical_key, table.board))) == len(table) >= 1_000
    assert sum(count >= 25 for count in Counter(table.theme).values()) >= 8
    assert (table.cards_left <= 30).mean() >= 0.1
    assert (
        len(files("freecell_widget.course").joinpath("content/puzzles.csv").read_bytes()) < 500_000
    )
    assert (
        len(fc.puzzles("cells", "hard"))
        == ((table.theme == "cells") & (table.level == "hard")).sum()
        > 0
    )


@pytest.mark.slow
def test_every_solution_meets_its_goal_keeps_the_win_and_has_its_idea():
    for entry in ENTRIES:
        task = entry.task()
        kind, text = assess(task, task.solution).feedback
        assert (kind, text.endswith(entry.idea)) == ("correct", True), entry.id
        ideas = [idea(task.solution) for idea in themes.IDEAS.values()]
        assert entry.theme == "escape" or entry.idea in ideas


@pytest.mark.parametrize("entry", ENTRIES[::60], ids=lambda entry: entry.id)
def test_a_puzzle_has_no_shorter_way_and_its_level_is_the_simulated_players(entry):
    task = entry.task()
    chance = fc.win_chance(task.board)
    assert entry.level == ("easy" if chance >= 0.75 else "normal" if chance >= 0.35 else "hard")
    if task.max_moves:
        assert GoalSearch(task.condition).one_way(task.board, task.max_moves - 1) is None
    else:
        assert (fc.judge(task.board).query("distinct").verdict == "losing").mean() >= 0.5


def solve_or_miss(trainer, is_solved):
    title = trainer.title
    trainer.game.play(trainer.solution.moves) if is_solved else tell(trainer, do="solve")
    wait_for_jobs()
    tell(trainer, do="onward")
    return title


def test_the_rating_follows_results_and_a_missed_puzzle_comes_back():
    trainer = fc.Trainer("column")
    missed = solve_or_miss(trainer, False)
    low = trainer.rating
    titles = [solve_or_miss(trainer, True) for _ in range(training.RETURN_AFTER)]
    assert low < 1_000
    assert (trainer.title, len({missed, *titles})) == (missed, 5)
    rating = trainer.rating
    solve_or_miss(trainer, True)
    assert fc.Trainer().rating == trainer.rating == rating > low
    assert bank.entry(trainer.title.split()[1]).theme == "column"


def test_a_stronger_player_gets_harder_puzzles():
    def offered(rating):
        attempts = [training.Attempt("other", time.time(), True, rating)]
        return bank.entry(training.choose(attempts, None, (), (), time.time()).id).rating

    assert offered(900) < offered(1_250) < offered(1_600)


def test_an_own_mistake_is_offered_once_until_it_is_missed():
    fc.Game(617, store=True).play("1a 1b 1c")
    trainer = fc.Trainer()
    tell(trainer, do="visible", visible=True)
    wait_for_jobs()
    tell(trainer, do="onward")
    assert trainer.board == fc.deal(617).play("1a 1b")
    trainer.game.play(trainer.solution.moves[0])
    wait_for_jobs()
    assert trainer.rating == 1_000
    assert "Your own mistake" not in {
        tell(trainer, do="onward") and trainer.title for _ in range(6)
    }
