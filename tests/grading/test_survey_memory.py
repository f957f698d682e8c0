from concurrent.futures import ThreadPoolExecutor

import pytest
from pandas.testing import assert_frame_equal

import freecell_widget as fc
from freecell_widget.grading import survey_memory
from freecell_widget.solver import limits, memory_watch

DEALS = [11980, 11981, 11982, 11983]  # Only 11982 needs the complete search.


@pytest.fixture(scope="module")
def expected():
    return fc.survey(DEALS, workers=1)


@pytest.fixture
def room(monkeypatch):
    """Set how many searches with a large table there is room for. Return the shortages."""
    shortages, large = [], fc.solve(11982).stats.peak_memory // 2

    def set_room(searches):
        def free_memory():
            if memory_watch._sharing.get().searches <= searches:
                return 2**40
            shortages.append(memory_watch._sharing.get().searches)
            return 0

        monkeypatch.setattr(limits, "UNWATCHED", large)
        monkeypatch.setattr(memory_watch, "UNWATCHED", 0)
        monkeypatch.setattr(memory_watch, "free_memory", free_memory)
        monkeypatch.setattr(survey_memory, "_cores", lambda: 16)
        return shortages

    return set_room


def test_a_deal_is_tried_again_with_fewer_workers(expected, room, tmp_path):
    shortages, file = room(1), tmp_path / "survey.csv"
    with ThreadPoolExecutor(2) as pool:
        assert_frame_equal(fc.survey(DEALS, executor=pool, checkpoint=file), expected)
    assert set(shortages) == {16}
    assert len(file.read_text().splitlines()) == 2 + len(DEALS)


def test_a_row_without_room_even_alone_is_told_of_and_not_kept(expected, room, tmp_path):
    options = {"checkpoint": tmp_path / "survey.csv", "workers": 1}
    room(0)
    with pytest.warns(RuntimeWarning, match="too little free memory for 1 deal"):
        frame = fc.survey(DEALS, **options)
    assert frame.verdict.tolist() == ["solved", "solved", "unknown", "solved"]
    room(1)
    assert_frame_equal(fc.survey(DEALS, **options), expected)


def test_a_shortage_in_grading_counts_too(room):
    room(0)
    with pytest.warns(RuntimeWarning, match="too little free memory"):
        frame = fc.survey([fc.deal(11982, rules=fc.Rules(cells=0))], grade=True, workers=1)
    assert (frame.verdict[0], frame.cells.isna()[0]) == ("unsolvable", True)


def test_a_limit_that_is_given_is_part_of_the_result(room, tmp_path):
    shortages, file = room(0), tmp_path / "survey.csv"
    assert fc.survey([11982], memory=2**20, checkpoint=file).verdict[0] == "unknown"
    assert (shortages, len(file.read_text().splitlines())) == ([], 3)
    with pytest.raises(fc.FreeCellError, match="other settings: memory"):
        fc.survey([11982], checkpoint=file)


@pytest.mark.parametrize(
    ("wanted", "free_mib", "started"), [(None, 9_000, 16), (None, 800, 3), (8, 800, 3), (2, 0, 1)]
)
def test_only_the_workers_that_fit_are_started(monkeypatch, wanted, free_mib, started):
    counts = []
    monkeypatch.setattr(survey_memory, "cpu_count", lambda: 16)
    monkeypatch.setattr(survey_memory, "free_memory", lambda: free_mib << 20)
    monkeypatch.setattr(survey_memory, "run_batches", lambda *call: counts.append(call[3]))
    fc.survey([1], workers=wanted)
    assert counts == [started]
