import json
import subprocess
import sys

import freecell_widget as fc
from freecell_widget.cli import place_notebooks


def loaded_by(code):
    script = f"import sys, freecell_widget as fc; {code}; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return {"numba", "pandas", "matplotlib"} & set(modules.stdout.decode().split())


def test_playing_and_looking_up_levels_load_no_large_library():
    assert loaded_by("fc.Table().game.board._repr_svg_(); fc.difficulty(617).level") == set()
    assert loaded_by("fc.solve(1, goal='fast')") == {"numba"}


def test_notebooks_are_placed_but_never_overwritten(tmp_path):
    first = place_notebooks(tmp_path / "new")
    assert "fc.Table" in first.read_text("utf-8")
    first.write_text("mine")
    assert place_notebooks(tmp_path / "new").read_text() == "mine"


def test_the_tour_leaves_the_players_game_unassisted(tmp_path):
    cells = json.loads(place_notebooks(tmp_path).read_text("utf-8"))["cells"]
    names = {}
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names)
    game = names["table"].game
    assert (game.assisted, game.can_undo, fc.difficulty(game.start).level) == (False, False, "easy")
