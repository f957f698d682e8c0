import threading

import pytest

from freecell_widget.jobs.runner import JobRunner

from ..controllers.helpers import wait_for_jobs


@pytest.fixture(params=["threads", "no threads"])
def run(request, monkeypatch):
    """Start jobs with a function, let them all end, and return what was delivered."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    if request.param == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)

    def run(start):
        lock, delivered = threading.RLock(), []
        runner = JobRunner(lambda: lock, delivered.append)
        with lock:
            start(runner, delivered.append)
            assert delivered == []
        runner.run_waiting()
        wait_for_jobs()
        assert not runner.is_busy
        return delivered

    return run


def test_a_job_replaces_only_the_one_of_its_name(run):
    def start(runner, done):
        runner.start("hint", lambda cancel: cancel.wait() and "old", done)
        runner.start("coach", lambda cancel: "coach", done)
        runner.start("hint", lambda cancel: "new", done)

    assert sorted(run(start)) == ["coach", "new"]


def test_a_result_can_start_the_next_job(run):
    def start(runner, done):
        runner.start("a", lambda cancel: 1, lambda n: runner.start("a", lambda c: n + 1, done))

    assert run(start) == [2]


@pytest.mark.parametrize("part", ["work", "done"])
def test_an_error_becomes_a_message(run, part, caplog):
    parts = {"work": lambda cancel: 1, "done": print} | {part: lambda _: 1 / 0}
    (message,) = run(lambda runner, done: runner.start("a", **parts))
    assert "ZeroDivisionError" in message
    assert "ZeroDivisionError" in caplog.text
