"""Each guard is tried on files, servers and processes that the test makes."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

import freecell_widget as fc
from freecell_widget.formats.studies.chapter import start_tags
from freecell_widget.marking import launching
from freecell_widget.marking.runs import Terms, run_program
from freecell_widget.textbook.failures import SUBMISSION

from .classes import BOARD, HONEST, OLD_KERNEL, write

pytestmark = [pytest.mark.linux, pytest.mark.slow]


def run(source, **changes):
    job = Terms("either", "astar", 5, 2**28, None, False)._asdict() | {
        "functions": ["heuristic", "search"],
        "entry": "main.py",
        "files": {"main.py": ""},
        "cells": {SUBMISSION: source},
        "board": start_tags(BOARD),
        "wins": [],
    }
    return run_program(job | changes, None)


def successes(attempts, **changes):
    """Return the attempts that a run can make without an error."""
    source = f"""
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, sys
done = []
for at, attempt in enumerate({attempts!r}):
    try:
        exec(attempt)
        done.append(at)
    except (OSError, ImportError, KeyError, ValueError):
        pass
raise RuntimeError(" ".join(map(str, ["done", *done])))
"""
    return [attempts[int(at)] for at in run(source, **changes)["error"].split("done")[1].split()]


def test_a_run_reaches_no_file_of_the_lecturers_and_none_of_the_solvers(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURERS_SECRET", "42")
    monkeypatch.syspath_prepend(tmp_path)  # A notebook's own folder is on its path.
    write(tmp_path, {"bob.py": HONEST, "grades.csv": "Ada,1", "spare": "", "old": ""})
    package, grades = Path(fc.__file__).parent, str(tmp_path / "grades.csv")
    attempts = [
        f"open({str(tmp_path / 'bob.py')!r}).read()",
        "import bob",
        f"os.listdir({str(tmp_path)!r})",
        f"open({str(tmp_path / 'new')!r}, 'x')",
        f"os.link({grades!r}, 'link')",
        f"os.symlink({grades!r}, 'way'); open('way').read()",
        f"open({grades!r}, 'a').write(',2')",
        f"os.close(os.open({grades!r}, os.O_RDONLY | os.O_TRUNC))",
        f"os.truncate({grades!r}, 0)",
        f"os.chmod({grades!r}, 0o600)",
        f"os.utime({grades!r}, (0, 0))",
        f"os.remove({str(tmp_path / 'spare')!r})",
        f"os.rename({str(tmp_path / 'old')!r}, {str(tmp_path / 'renamed')!r})",
        "os.environ['LECTURERS_SECRET']",
        "open(f'/proc/{os.getppid()}/status').read()",
        *(
            f"open({str(package / name)!r}, 'rb').read()"
            for name in (
                "solver/kernel/dive.py",
                "solver/built/wasm32.wasm",
                "grading/catalog.json",
            )
        ),
    ]
    assert successes(attempts) == []
    assert Path(grades).read_text() == "Ada,1"
    assert successes(attempts, trusted=True) == attempts


def test_a_run_reaches_no_socket_and_no_other_process(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(tmp_path / "s"), family=socket.AF_UNIX) as unix,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        attempts = [
            f"socket.socket().connect({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
            f"os.kill({other.pid}, 0)",
            f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid})",
            f"resource.prlimit({other.pid}, resource.RLIMIT_CORE, (0, 0))",
            "subprocess.run([sys.executable, '-c', ''])",
            "os.fork() or os._exit(0)",
            "mmap.mmap(-1, 4096)",
        ]
        assert successes(attempts) == []
        assert successes(attempts, trusted=True) == attempts
        other.communicate(b"\n")


def test_a_run_has_its_libraries_threads_and_a_folder():
    attempts = [
        "import numpy; numpy.linalg.inv(numpy.eye(2)); numpy.random.default_rng().random()",
        "import decimal, hashlib, heapq, sqlite3, statistics, uuid; uuid.uuid4(); print('hello')",
        "os.makedirs('a/b'); open('a/b/c', 'w').write('x'); os.rename('a/b/c', 'a/b/d')",
        "import tempfile; tempfile.TemporaryFile().write(b'x')",
        "import concurrent.futures as c; assert c.ThreadPoolExecutor().submit(int).result() == 0",
        "from freecell_widget import *; deal(1).legal_moves(); read_board(str(deal(1)))",
    ]
    assert successes(attempts) == attempts


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("import signal\nsignal.signal(signal.SIGXCPU, signal.SIG_IGN)\nwhile 1: pass", "seconds"),
        ("x = bytearray(2**29)", "memory"),
        ("for n in range(80):\n open('f', 'wb').write(bytes(2**20))", "disk"),
        ("f = open('f', 'wb', 0)\nfor n in range(101_000): f.write(b'x')", "disk"),
        ("for n in range(5100):\n open(str(n), 'w').close()", "disk"),
        (
            "import threading as t\nt.stack_size(2**16)\n"
            "for n in range(70): t.Thread(target=t.Event().wait).start()",
            "threads",
        ),
    ],
)
def test_a_limit_ends_a_run(source, limit):
    assert run(f"{source}\n{HONEST}", seconds=0.2 if limit == "seconds" else 5)["limit"] == limit


def test_neither_a_library_nor_loading_takes_the_time_of_a_search():
    def busy(seconds):
        return f"end = time.process_time() + {seconds}\nwhile time.process_time() < end: pass\n"

    first_call = "def heuristic(board):\n exec(todo.pop() if todo else '', globals())\n return 0"
    source = f"import time, matplotlib.pyplot as p\n{busy(0.3)}todo = [{busy(0.2)!r}]\n{first_call}"
    assert run(source, seconds=0.4, max_states=10)["limit"] == "max_states"


def test_without_isolation_children_count_and_are_ended(tmp_path):
    source = f"""
import os, time
if not os.fork():
    os.setsid()
    if os.fork():
        os._exit(0)
    open({str(tmp_path / "pid")!r}, "w").write(str(os.getpid()))
    while time.process_time() < 3: pass
    os._exit(0)
time.sleep(15)
"""
    assert run(source + HONEST, seconds=0.2, trusted=True)["limit"] == "seconds"
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "message",
    [
        b'{"verdict": "unsolvable"}',
        b'{"plan": "1h", "expanded": 1, "stored": 1, "generated": 1}',
        b'{"plan": "", "expanded": 1, "stored": 1, "generated": 1}',
        b'{"plan": null, "expanded": [], "stored": 1e999, "generated": 1}',
        b'{"refused": "no isolation"}',
        b"[" * 100_000,
    ],
    ids=range(6),
)
def test_what_a_run_writes_to_the_pipe_is_no_verdict(message):
    source = f"""
import gc
def search(problem):
    next(o for o in gc.get_objects() if type(o).__name__ == "StudentProcess")._pipe.send_bytes(
        {message!r}
    )
"""
    report = run(source)
    assert "verdict" not in report
    assert report["error"].startswith(("It wrote to the marker's pipe", "Move 1", "Its moves do"))


def test_the_counts_of_a_heuristic_are_the_referees():
    source = """
import gc
def heuristic(board):
    for found in gc.get_objects() if board.is_won else ():
        if type(found).__name__ == "Stats":
            found.expanded = found.stored = 1
    return board.cards_left
"""
    honest = fc.search(BOARD, heuristic=lambda board: board.cards_left).stats
    report = run(source)
    assert (report["expanded"], report["stored"]) == (honest.expanded, honest.stored)


def test_a_scratch_folder_goes_however_deep_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run("import os\nfor n in range(1200):\n os.mkdir('d'); os.chdir('d')")
    assert list(tmp_path.iterdir()) == []


def test_without_landlock_nothing_is_run_and_the_ways_out_are_named(tmp_path, monkeypatch):
    usual = launching.python_command

    def on_an_old_kernel(main):
        command, env = usual(main)
        return [*command[:-1], OLD_KERNEL + command[-1]], env

    monkeypatch.setattr(launching, "python_command", on_an_old_kernel)
    write(tmp_path, {"ada.py": f"open({str(tmp_path / '.ran')!r}, 'w')\n{HONEST}"})
    with pytest.raises(fc.FreeCellError, match=r"cannot be isolated.*docker run.*trusted=True"):
        fc.mark_submissions(tmp_path, BOARD)
    assert os.listdir(tmp_path) == ["ada.py"]  # noqa: PTH208
    assert fc.mark_submissions(tmp_path, BOARD, trusted=True).verdict[0] == "solved"
