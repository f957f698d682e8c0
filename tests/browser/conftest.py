import shutil

import pytest
from playwright.sync_api import sync_playwright

from .lab import Notebook, serve

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def shared_notebook(server, browser):
    notebook = Notebook(server, browser)
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """A notebook that the tests of a file share, since opening one takes seconds."""
    yield shared_notebook
    errors, shared_notebook.errors = shared_notebook.errors, []
    assert errors == []
