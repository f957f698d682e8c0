"""The editor reads a picture, and answers for its position."""

import base64
import io
import json
import zlib

import pytest
from PIL import Image

import freecell_widget as fc
from freecell_widget.controllers.editor import pictures
from freecell_widget.model.setup import Setup
from freecell_widget.screenshots import Reading

from .helpers import tell, wait_for_jobs

GAME = fc.Line(1206, "2a 2b 2c 1d")
RGB = bytes(range(18))


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


def do(editor, intent, **fields):
    answer = tell(editor, do=intent, **fields)
    wait_for_jobs()
    return answer.get("refusal") or answer.get("error") or editor._frame


@pytest.fixture
def give(monkeypatch):
    """Give an editor a picture, of which the reader makes this reading."""

    def give(editor, reading, name="one", **fields):
        def read_pixels(rgb):
            assert (rgb.shape, rgb.tobytes()) == ((2, 3, 3), RGB)
            return reading

        monkeypatch.setattr(pictures, "read_pixels", read_pixels)
        return do(editor, "picture", name=name, width=3, height=2, pixels=packed(RGB), **fields)

    return give


def test_doubts_last_until_the_cards_are_swapped_or_confirmed(give):
    editor, cards = fc.BoardEditor(), tuple(map(fc.Card, ["7C", "7S", "9H"]))
    frame = give(editor, Reading(Setup.of(GAME.boards[1]).swapped(*cards[:2]), cards))
    assert (frame["picture"], frame["doubts"]) == ("one", ["7C", "7S", "9H"])
    assert do(editor, "swap", card="7S", other="7C")["doubts"] == ["9H"]
    answer = do(editor, "ask")["answer"]
    assert answer["headline"] == "Yes, this position can be won."
    assert answer["explanation"] == ["The picture was not clear about the 9♥."]
    frame = do(editor, "confirm")
    assert (frame["doubts"], frame["answer"], frame["picture"]) == ([], None, "one")
    assert do(editor, "restart")["picture"] == ""
    assert do(editor, "undo")["picture"] == "one"


def test_a_picture_of_something_else_changes_nothing(give):
    editor = fc.BoardEditor(617)
    frame = give(editor, Reading(Setup(fc.FREECELL), (), "not_freecell"))
    assert "does not show a game" in frame["notice"]
    assert (editor.board, frame["picture"], frame["work"]) == (fc.deal(617), "", None)
    assert do(editor, "remove", card="KS")["notice"] == ""


def test_a_picture_that_is_cut_off_is_not_offered_the_foundations(give):
    setup = Setup.of(GAME.start).without([fc.Card("AC")])
    frame = give(fc.BoardEditor(), Reading(setup, (), "cut_off"))
    assert frame["status"].startswith("This picture is cut off.")
    assert (frame["missing"], frame["couldBeHome"]) == (["AC"], False)


@pytest.mark.parametrize(
    ("width", "height", "pixels", "cause"),
    [
        (3, 2, packed(RGB[:-1]), "whole"),
        (3, 2, packed(bytes(10**7)), "whole"),
        (3, 2, "é", "whole"),
        (3, 2, "AAAA", "whole"),
        (-3, -2, packed(RGB), "whole"),
        (0, 0, packed(b""), "whole"),
        (4_000, 4_000, packed(RGB), "too large"),
    ],
    ids=range(7),
)
def test_bad_pixels_are_refused(width, height, pixels, cause):
    editor = fc.BoardEditor()
    assert cause in do(editor, "picture", name="x", width=width, height=height, pixels=pixels)


def test_a_picture_that_is_cut_off_says_so_until_it_is_mended(give):
    editor = fc.BoardEditor()
    frame = give(editor, Reading(Setup.of(GAME.start), (fc.Card("AC"),), "cut_off"))
    assert frame["status"].startswith("This picture is cut off.")
    assert do(editor, "confirm")["status"] == "Every card is in place."
    assert do(editor, "remove", card="AC")["couldBeHome"]


def test_rules_that_were_chosen_hold_for_the_next_picture_that_fits_them(give):
    editor, reading = (
        fc.BoardEditor(fc.deal(1, rules=fc.BAKERS_GAME)),
        Reading(Setup.of(GAME.start)),
    )
    give(editor, reading)
    assert editor.board.rules == fc.FREECELL
    do(editor, "rules", columns=8, cells=2, ranks=13, by_suit=False, kings_only=False)
    give(editor, reading, "two")
    assert editor.board.rules == fc.Rules(cells=2)
    give(editor, Reading(Setup.of(GAME.end)), "three")
    assert editor.board == GAME.end
    give(editor := fc.BoardEditor(rules=fc.BAKERS_GAME), reading)
    assert editor.board.rules == fc.BAKERS_GAME


def test_every_mistyped_line_is_named():
    editor = fc.BoardEditor()
    for pile, text in [("1", "KS"), ("2", "QX"), ("3", "KS"), ("h", "zz")]:
        status = do(editor, "type", pile=pile, text=text)["status"]
    assert status.startswith("Column 2 is not set.")
    assert status.endswith("Then mend column 3 and home.")


def test_an_earlier_picture_of_another_game_can_be_asked_about(give):
    editor = fc.BoardEditor(GAME.end)
    do(editor, "ask")
    give(editor, Reading(Setup.of(fc.deal(617))), earlier=True)
    assert "did not come from" in do(editor, "ask")
    assert do(editor, "ask")["answer"]["headline"] == "Yes, deal 617 can be won."


def test_a_given_picture_is_sent_on_request_and_is_not_in_the_state(monkeypatch, tmp_path, home):
    reading = Reading(Setup.of(GAME.start))
    monkeypatch.setattr("freecell_widget.widgets.board_editor.read_screenshot", lambda _: reading)
    (image := Image.new("RGB", (3200, 400), "green")).save(path := tmp_path / "shot.png")
    for source in (path, str(path), path.read_bytes(), image):
        editor = fc.BoardEditor(source)
        assert (editor.board, editor._frame["picture"]) == (GAME.start, "given")
    data = tell(editor, do="fetchPicture")["data"]["file"].partition(",")[2]
    assert (Image.open(io.BytesIO(base64.b64decode(data))).size, image.width) == ((1600, 200), 3200)
    assert data[:200] not in json.dumps(editor.get_state())


def test_a_deals_number_leads_back_to_a_plan():
    editor = fc.BoardEditor(GAME.end)
    assert "changed before" in do(editor, "nameDeal", number="1206")
    answer = do(editor, "ask")["answer"]
    assert (answer["outlook"], answer["canLookBack"], answer["plan"]) == ("losing", True, None)
    assert "did not come from deal 1207" in do(editor, "nameDeal", number="1207")
    back = do(editor, "nameDeal", number="#1,206")["answer"]["wayBack"]
    assert (back["lit"], back["start"]) == (["QH"], "the deal")
    answer = do(editor, "goBack", whole_way=False)["answer"]
    assert (answer["outlook"], answer["plan"]["piles"]) == ("winning", back["piles"])
    do(editor, "undo")
    assert do(editor, "ask")["answer"]["wayBack"]["piles"] == back["piles"]


def test_an_earlier_picture_is_checked_and_then_leads_back(give):
    editor = fc.BoardEditor(GAME.end)
    lost = do(editor, "ask")["answer"]["piles"]
    frame = give(editor, Reading(Setup.of(GAME.boards[3])), earlier=True)
    assert (frame["isEarlier"], frame["answer"]) == (True, None)
    back = do(editor, "ask")["answer"]["wayBack"]
    assert (back["text"][0], back["piles"]) == ("The earlier position cannot be won either.", None)
    give(editor, Reading(Setup.of(GAME.boards[1])), "two", earlier=True)
    answer = do(editor, "ask")["answer"]
    assert (answer["piles"], answer["wayBack"]["lit"]) == (lost, ["QH"])
    assert answer["wayBack"]["text"][-1].startswith("If you are back at the earlier position")
    frame = do(editor, "goBack", whole_way=True)
    assert (editor.board, frame["answer"]["outlook"]) == (GAME.boards[1], "winning")
    assert do(editor, "undo")["isEarlier"]
    assert do(editor, "ask")["answer"]["piles"] == lost


def test_an_edit_drops_the_answer_that_is_on_its_way():
    editor = fc.BoardEditor(617)
    with editor._controller.locked():
        tell(editor, do="ask")
        assert editor._frame["work"] == "thinking"
        tell(editor, do="swap", card="7D", other="AD")
    wait_for_jobs()
    assert (editor._frame["work"], editor._frame["answer"]) == (None, None)
