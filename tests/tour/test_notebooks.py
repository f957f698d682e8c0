"""The notebooks as they are shipped."""

import json
import re
from pathlib import Path

import freecell_widget as fc
from freecell_widget.tour.earlier import OLD_NAMES

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
TEXTS = {path.name: path.read_text("utf-8") for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
FIRST, *OTHERS = TEXTS
LINK = r"\]\(([\w-]+\.ipynb)\)"


def cells(name):
    return json.loads(TEXTS[name])["cells"]


def test_the_first_notebook_opens_by_saying_who_each_is_for():
    opening = "".join(cells(FIRST)[0]["source"])
    assert re.findall(LINK, opening) == OTHERS
    for reader, line in re.findall(r"\*\*A (\w+).*:\*\*(.*)", opening):
        assert re.findall(LINK, line) == [name for name in OTHERS if f"-{reader}-" in name]


def test_each_notebook_leads_to_the_next_and_no_link_is_dead():
    for text, following in zip(TEXTS.values(), OTHERS, strict=False):
        assert re.search(rf"Next: \[.*\]\({following}\)", text)
    assert set(re.findall(LINK, "".join(TEXTS.values()))) | set(OLD_NAMES) <= set(TEXTS)


def test_no_notebook_has_outputs():
    assert [name for name in TEXTS if any(cell.get("outputs") for cell in cells(name))] == []


def test_the_tour_leaves_the_players_game_unassisted():
    code = ["".join(cell["source"]) for cell in cells(FIRST) if cell["cell_type"] == "code"]
    names = {}
    exec("\n".join(code), names)
    game = names["table"].game
    assert (game.assisted, game.can_undo, fc.difficulty(game.start).level) == (False, False, "easy")
