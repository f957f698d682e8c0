"""The table as users install it: from a wheel, an sdist or a git URL, outside the checkout."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

import freecell_widget as fc

from .pages import PYODIDE, Tab

ROOT = Path(__file__).parents[2]


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def contents(site):
    files = (path for path in (site / "freecell_widget").rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix() for path in files}


def test_every_install_has_the_same_files_and_its_table_and_its_page_work(
    new_notebook, browser, tmp_path
):
    python("build", "--no-isolation", "--sdist", "--wheel", "--outdir", tmp_path / "dist", ROOT)
    wheel, sdist = sorted((tmp_path / "dist").iterdir())
    options = "--quiet", "--no-deps", "--no-compile", "--no-build-isolation"
    for name, package in {"site": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}.items():
        python("pip", "install", *options, package, "--target", tmp_path / name)
        assert contents(tmp_path / name) == contents(tmp_path / "site"), "Is a file not committed?"
    assert (tmp_path / "site/freecell_widget/notebooks/1-player-first-game.ipynb").is_file()
    for_jupyter = {name for name in contents(ROOT) if "/cli/jupyter/" in name}
    assert set() < for_jupyter <= contents(tmp_path / "site")
    for name in ("site", "git"):
        code = f"import freecell_widget.cli as c; assert c.__file__.startswith({str(tmp_path)!r})\n"
        code += f"raise SystemExit(c.main(['publish', '--pyodide', {str(PYODIDE)!r}]))"
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path / name, check=True)
    page = tmp_path / "git/freecell.html"
    with browser.new_context() as context:
        table = Tab(context, page.as_uri()).loaded().table
        table.keys("h")
        expect(table.root.locator(".fc-arrow path")).to_be_visible()
    notebook = new_notebook
    notebook.run(f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r})")
    table = notebook.table("617")
    assert notebook.python("fc.__file__").startswith(str(tmp_path))
    table.keys(*"1q")
    table.expect_board(fc.deal(617).play("1a"))
    expect(table.root.locator(".fc-status")).to_contain_text("1 move")
