import _thread
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal

import freecell_widget as fc
from freecell_widget.grading import survey_rows as rows
from freecell_widget.grading.survey import catalog_frame
from freecell_widget.jobs.executors import checked_executor

DEALS = range(1, 301)
SMALL = fc.Rules(columns=5, cells=2, ranks=7)
FROZEN = Path(__file__).with_name("checkpoint-1.csv")


@pytest.fixture(scope="module")
def expected():
    return fc.survey(DEALS, rules=SMALL, grade=True, workers=1)


@pytest.fixture
def solved(monkeypatch):
    """The deals that this process works on."""
    numbers, row = [], rows._row
    monkeypatch.setattr(
        rows, "_row", lambda job, n, cancel: numbers.append(n) or row(job, n, cancel)
    )
    return numbers


def test_rows_are_those_of_solve_and_difficulty_in_the_order_given():
    numbers = [11982, 5, 40_000, 5]
    frame = fc.survey(iter(numbers), goal="short", grade=True)
    assert frame.deal.tolist() == numbers
    assert frame.moves.fillna(0).tolist() == [fc.solve(n).move_count or 0 for n in numbers]
    assert frame.cells.tolist() == [fc.difficulty(n).cells for n in numbers]
    assert frame.level.tolist() == [fc.difficulty(n).level for n in numbers]
    assert fc.survey([], grade=True).columns.tolist() == frame.columns.tolist()
    assert fc.survey([2], goal="optimal")[["steps", "lower_bound"]].values.tolist() == [[75, 75]]


def test_a_spent_budget_is_counted_as_unknown():
    frame = fc.survey([11982], max_states=100)
    assert (frame.verdict[0], frame.moves.isna()[0]) == ("unknown", True)


@pytest.mark.slow
def test_results_do_not_depend_on_the_executor(expected):
    assert_frame_equal(fc.survey(DEALS, rules=SMALL, grade=True, workers=2), expected)
    with ThreadPoolExecutor(3) as pool:
        assert_frame_equal(fc.survey(DEALS, rules=SMALL, grade=True, executor=pool), expected)


@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import freecell_widget as fc\nprint(len(fc.survey(range(1, 5001), workers=2)))"
    )
    assert subprocess.check_output([sys.executable, script], timeout=120).split() == [b"5000"]


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    from distributed import Client, LocalCluster

    deals, file, killed = range(1, 12_001), tmp_path / "survey.csv", []

    def kill_one():
        while not file.exists() or file.stat().st_size < 20_000:
            time.sleep(0.01)
        psutil.Process(cluster.workers[0].pid).kill()
        killed.append(file.read_bytes().count(b"\n"))

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        threading.Thread(target=kill_one, daemon=True).start()
        frame = fc.survey(deals, executor=client, checkpoint=file)
        few = fc.survey(deals[:50], executor=client.get_executor())
        failing = checked_executor(client).submit(int, "no number")
        assert isinstance(failing.exception(60), ValueError)
    assert_frame_equal(few, frame[:50])
    assert killed[0] < len(deals)
    assert_frame_equal(frame, fc.survey(deals, workers=1))


@pytest.mark.parametrize("keeps_a_file", [True, False])
def test_ctrl_c_loses_no_finished_work(expected, tmp_path, solved, monkeypatch, keeps_a_file):
    row = rows._row

    def interrupted_at_200(job, number, cancel):
        if number == 200:
            _thread.interrupt_main()
            while not cancel.is_set():
                time.sleep(0.01)
        return row(job, number, cancel)

    options = {"rules": SMALL, "grade": True, "workers": 1}
    options["checkpoint"] = tmp_path / "survey.csv" if keeps_a_file else None
    with monkeypatch.context() as patch:
        patch.setattr(rows, "_row", interrupted_at_200)
        with pytest.raises(KeyboardInterrupt):
            fc.survey(DEALS, **options)
    # On a busy machine batches are cut short, and their deals are done out of order.
    finished = set(solved) - {200}
    solved.clear()
    assert_frame_equal(fc.survey(DEALS, **options), expected)
    assert finished
    assert sorted(solved) == sorted(set(DEALS) - finished)


def test_a_checkpoint_cut_anywhere_is_completed(tmp_path):
    file = tmp_path / "survey.csv"
    whole, text = fc.survey(range(1, 4), checkpoint=file), file.read_bytes()
    for size in range(0, len(text), 3):
        file.write_bytes(text[:size])
        assert_frame_equal(fc.survey(range(1, 4), checkpoint=file), whole)
        assert file.read_bytes() == text


def test_a_version_1_checkpoint_is_read_and_not_done_again(tmp_path, solved):
    frame = fc.survey([1, 11982], grade=True, checkpoint=shutil.copy(FROZEN, tmp_path))
    assert (frame.level.tolist(), frame.cells.tolist(), solved) == (
        ["hard", "unsolvable"],
        [3, 5],
        [],
    )


def test_a_version_1_checkpoint_goes_on(tmp_path, solved):
    file = shutil.copy(FROZEN, tmp_path)
    for _ in range(2):
        assert len(fc.survey([1, 2], grade=True, checkpoint=file, workers=1)) == 2
    assert solved == [2]


def test_a_version_2_checkpoint_is_read_and_not_done_again(tmp_path, solved):
    file = shutil.copy(FROZEN.with_name("checkpoint-2.csv"), tmp_path)
    deals = [1, fc.deal(1, rules=fc.BAKERS_GAME).play("1a")]
    frame = fc.survey(deals, rules=fc.EIGHT_OFF, checkpoint=file)
    assert (frame.verdict.tolist(), solved) == (["solved", "unsolvable"], [])


def test_an_earlier_players_games_are_played_again_and_nothing_else(tmp_path, monkeypatch):
    frozen, deals = FROZEN.with_name("checkpoint-1-chance.csv"), [7, 3, 11982, 2]
    fresh, file = fc.survey(deals, chance=True, workers=1), Path(shutil.copy(frozen, tmp_path))
    assert fresh.chance.tolist() == [fc.win_chance(number) for number in deals]
    # The searches stay as they were stored, although today's count other states.
    stored = pd.read_csv(frozen, comment="#", index_col="deal", na_values=[-1])
    for name in ("moves", "expanded", "stored"):
        kept = fresh.deal.map(stored[name]).astype("Int64")
        fresh[name] = kept.fillna(fresh[name]).astype(fresh[name].dtype)
    searched, solve = [], rows.solve
    monkeypatch.setattr(rows, "solve", lambda b, **kw: searched.append(b.number) or solve(b, **kw))
    # Deal 2 keeps the earlier player's count in the file while the others get new ones.
    assert_frame_equal(fc.survey(deals[:3], chance=True, checkpoint=file, workers=1), fresh[:3])
    assert_frame_equal(fc.survey(deals, chance=True, checkpoint=file, workers=1), fresh)
    assert searched == [3]
    assert (text := file.read_bytes()).startswith(frozen.read_bytes())
    assert_frame_equal(fc.survey(deals, chance=True, checkpoint=file, workers=1), fresh)
    assert file.read_bytes() == text


def test_a_checkpoint_with_chances_cut_anywhere_is_completed(tmp_path):
    file, options = tmp_path / "survey.csv", {"chance": True, "workers": 1}
    whole, text = fc.survey([1, 2], checkpoint=file, **options), file.read_bytes()
    for size in range(text.index(b"simulated_wins"), len(text)):
        file.write_bytes(text[:size])
        assert_frame_equal(fc.survey([1, 2], checkpoint=file, **options), whole)
        assert file.read_bytes() == text


def test_a_version_3_checkpoint_has_the_chances_of_this_edition(tmp_path, solved):
    """If the chances differ, the players have changed: raise EDITION, and freeze a new sample."""
    file = shutil.copy(FROZEN.with_name("checkpoint-3.csv"), tmp_path)
    boards = [*map(fc.deal, range(1, 6)), fc.deal(1, rules=fc.EIGHT_OFF)]
    frame = fc.survey([*range(1, 6), boards[-1]], chance=True, checkpoint=file)
    assert (frame.chance.tolist(), solved) == (list(map(fc.win_chance, boards)), [])


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (("", ""), {"goal": "short"}, "goal was 'fast' and is now 'short'"),
        (("", ""), {"rules": fc.BAKERS_GAME}, "other settings: rules"),
        (("", ""), {"max_states": 9}, "other settings: max_states"),
        (('"version": 1', '"version": 4'), {}, "newer release"),
        (('"cells": 4', '"cels": 4'), {}, "Line 1 .* is damaged"),
        (("# freecell", "my notes"), {}, "not a survey checkpoint"),
        (("\n1,0,", "\n1,7,"), {}, "Line 3 .* is damaged"),
    ],
)
def test_another_file_is_refused_and_left_alone(tmp_path, change, options, cause):
    file, text = tmp_path / "survey.csv", FROZEN.read_text().replace(*change)
    file.write_text(text)
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.survey([1], grade=True, checkpoint=file, **options)
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("deals", "cause"),
    [(617, "such as range"), ([1, 0], "deal number"), (range(1, 2**70), "at most 20,000,000")],
)
def test_bad_deals_are_refused(deals, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.survey(deals)


def test_the_catalog_has_the_rows_of_a_graded_survey():
    deals = [*range(1, 32_000, 500), 11982, 32_000]
    catalog = catalog_frame().set_index("deal").loc[deals]
    assert_frame_equal(catalog, fc.survey(deals, grade=True).set_index("deal")[catalog.columns])


@pytest.mark.parametrize("deals", [range(3, 20, 5), range(9, 0, -4), range(7, 8), range(5, 5)])
def test_a_range_is_the_list_of_its_deals(deals):
    assert_frame_equal(fc.survey(deals), fc.survey(list(deals)))


@pytest.mark.parametrize("deals", [range(3), range(2, -1, -1), range(1, 2**70, 2**69)])
def test_a_range_that_leaves_the_deals_is_refused(deals):
    with pytest.raises(fc.FreeCellError, match="deal number"):
        fc.survey(deals)
