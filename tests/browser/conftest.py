import pytest
from playwright.sync_api import sync_playwright

from .lab import Notebook, chromium, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium(playwright)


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
