"""The table of actions, and what intents say of the solver."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import freecell_widget.controllers.exercise.intents  # noqa: F401 (This registers them.)
from freecell_widget.controllers.actions import ACTIONS, LAYOUTS
from freecell_widget.controllers.intents import INTENTS, needs_solver

ROOT = Path(__file__).parents[2]
# A page starts so: NumPy is missing, and jobs wait.
WITHOUT_SOLVER = """
import sys, threading
sys.modules["numpy"], threading.Thread.start = None, lambda thread: None
from tests.views.without_solver import use_all
use_all()
"""


def names_in(layout):
    words = " ".join([*layout.groups.values(), *layout.help]).split()
    return set(words) - {"/", "piles", "pointer"}


def test_the_layouts_name_all_actions_and_nothing_else():
    assert set().union(*map(names_in, LAYOUTS.values())) == set(ACTIONS)


@pytest.mark.parametrize("view", LAYOUTS)
def test_a_key_has_one_meaning(view):
    keys = [ACTIONS[name].key for name in names_in(LAYOUTS[view]) if ACTIONS[name].key]
    assert len(keys) == len(set(keys))
    if "piles" in LAYOUTS[view].help:
        assert not set(keys) & {*"1234567890QWERTYUIOP", "Enter", "Escape"}


@pytest.mark.parametrize("view", ["TABLE", "EXERCISE"])
def test_a_narrow_table_has_every_action_once(view):
    groups = LAYOUTS[view].groups
    assert sorted("{narrow} {menu}".format(**groups).split()) == sorted(
        "{left} {middle} {right}".format(**groups).split()
    )


def test_each_intent_that_claims_to_need_no_solver_is_done_without_numpy(tmp_path):
    command = [sys.executable, "-c", WITHOUT_SOLVER]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()
    assert set(done) == {do for do in INTENTS if not needs_solver({"do": do})}


@pytest.mark.parametrize("message", [{"do": "solve"}, {"do": "fly"}, {"do": []}, {}, "move", None])
def test_any_other_message_waits_for_the_solver(message):
    assert needs_solver(message)
