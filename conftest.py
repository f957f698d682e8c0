"""Tests, doctests and notebooks never touch the user's own store."""

import os
import signal
import tempfile

import matplotlib.pyplot
import pytest

import freecell_widget


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FREECELL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _examples(request, doctest_namespace, tmp_path, monkeypatch):
    """Examples know `fc`, open no windows, and write their files into a folder of their own."""
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(tmp_path)
        matplotlib.use("agg")
        matplotlib.pyplot.close("all")
    doctest_namespace["fc"] = freecell_widget


def pytest_configure(config):
    # A run that was started in the background ignores Ctrl-C, which some tests press.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # nbval starts its kernels before any fixture runs.
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["FREECELL_HOME"] = folder.name
