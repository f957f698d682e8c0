import json
import re
from pathlib import Path

import freecell_widget as fc
from freecell_widget import tour
from freecell_widget.tour import place_tour

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def test_an_edit_stays_and_gets_no_copy_while_the_tour_is_the_same(tmp_path):
    first, _ = place_tour(tmp_path / "new")
    assert contents(first.parent) == contents(NOTEBOOKS)
    first.write_text("mine")
    assert place_tour(first.parent) == (first, [])
    assert contents(first.parent) == contents(NOTEBOOKS) | {first.name: b"mine"}


def test_a_user_of_the_first_release_gets_the_new_tour_and_keeps_every_edit(tmp_path, monkeypatch):
    edited, untouched = "1-play.ipynb", "5-learning-freecell.ipynb"
    monkeypatch.setitem(tour.FIRST_RELEASE, untouched, tour._digest(b"as released"))
    (tmp_path / untouched).write_text("as released")
    mine = {edited: b"mine", "1-play-new.ipynb": b"mine too"}
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    first, news = place_tour(tmp_path)
    assert news == ["You have changed 1-play.ipynb, so its new version is 1-play-new2.ipynb."]
    expected = contents(NOTEBOOKS) | mine | {first.name: (NOTEBOOKS / edited).read_bytes()}
    assert contents(tmp_path) == expected
    assert place_tour(tmp_path)[1] == []
    assert contents(tmp_path) == expected


def test_the_first_notebook_lists_all_and_each_leads_to_the_next():
    names = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
    texts = [(NOTEBOOKS / name).read_text("utf-8") for name in names]
    assert list(dict.fromkeys(re.findall(r"\]\((\S+\.ipynb)\)", texts[0]))) == names[1:]
    for text, following in zip(texts, names[1:], strict=False):
        assert re.search(rf"Next: \[.*\]\({following}\)", text)


def test_the_tour_leaves_the_players_game_unassisted(tmp_path):
    cells = json.loads(place_tour(tmp_path)[0].read_text("utf-8"))["cells"]
    names = {}
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), names)
    game = names["table"].game
    assert (game.assisted, game.can_undo, fc.difficulty(game.start).level) == (False, False, "easy")
