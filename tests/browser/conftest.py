import pytest

from .lab import Notebook, chromium, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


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
