import pytest

from .players import Device


@pytest.fixture
def a(tmp_path):
    return Device(tmp_path / "a.sqlite3")


@pytest.fixture
def b(tmp_path):
    return Device(tmp_path / "b.sqlite3")
