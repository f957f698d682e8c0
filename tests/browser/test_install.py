"""The table as users install it: from a wheel, an sdist or a git URL, outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import Notebook

ROOT = Path(__file__).parents[2]


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True)


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_an_installed_table_works(source, server, browser, tmp_path):
    if source != "git":
        python("build", f"--{source}", "--outdir", tmp_path, ROOT)
    package = next(tmp_path.iterdir(), f"git+{ROOT.as_uri()}")
    python("pip", "install", "--quiet", "--no-deps", package, "--target", tmp_path / "site")
    assert (tmp_path / "site/freecell_widget/notebooks/1-play.ipynb").is_file()
    notebook = Notebook(server, browser)
    notebook.run(f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r})")
    table = notebook.table("617")
    assert notebook.python("fc.__file__").startswith(str(tmp_path))
    table.keys(*"1q")
    table.expect_board(fc.deal(617).play("1a"))
    expect(table.root.locator(".fc-status")).to_contain_text("1 move")
    notebook.close()
