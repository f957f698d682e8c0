import re
import subprocess
import sys
from pathlib import Path


def loaded_by(code):
    script = f"import sys, freecell_widget as fc; {code}; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return {"llvmlite", "numba", "pandas", "matplotlib"} & set(modules.stdout.decode().split())


def test_playing_and_looking_up_levels_load_no_large_library():
    assert loaded_by("fc.Table().game.board._repr_svg_(); fc.difficulty(617).level") == set()
    assert loaded_by("fc.solve(1, goal='fast')") == {"llvmlite"}


def test_the_readme_links_to_files_that_exist():
    """The manual's own links are checked when it is built."""
    root = Path(__file__).parents[1]
    links = re.findall(r'(?:\]\(|src=")([^)"#]+)', (root / "README.md").read_text("utf-8"))
    assert len(links) > 10
    assert [link for link in links if not (root / link).is_file()] == []
