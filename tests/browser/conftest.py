import pytest
from playwright.sync_api import sync_playwright

from freecell_widget.web import runtime

from .lab import VIEWPORT, Notebook, chromium, empty_notebook, firefox, serve
from .pages import local_wheel


@pytest.fixture
def local_numpy(monkeypatch):
    """Pages that name an address of Pyodide ask for the NumPy of the local copy."""
    monkeypatch.setattr(runtime, "NUMPY", local_wheel())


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


@pytest.fixture(scope="session")
def firefox_browser(playwright):
    browser = firefox(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def shared_notebook(server, browser):
    notebook = Notebook(server, browser)
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """A notebook that the tests share, since opening one takes seconds."""
    yield shared_notebook
    shared_notebook.page.set_viewport_size(VIEWPORT)
    errors, shared_notebook.errors = shared_notebook.errors, []
    assert errors == []


@pytest.fixture
def new_notebook(notebook, server):
    """A notebook in the same page, whose kernel a test may restart or stop."""
    with notebook.another(empty_notebook(server)):
        yield notebook
