"""What the reader makes of pictures, in styles that it was not trained on."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import freecell_widget as fc
from freecell_widget.model.cards import DECK
from freecell_widget.screenshots import layout, networks, position, read_pixels
from freecell_widget.screenshots.sightings import sightings

from ..positions import wander
from .drawing import (
    ENDING,
    FRESH,
    PHONE,
    STYLES,
    UNDER_WAY,
    drawn,
    face,
    our_own,
    saved,
    screenshot,
    tops,
)
from .in_pyodide import read_in_pyodide


def assert_sure(picture, board):
    reading = fc.read_screenshot(picture)
    assert (reading.board, reading.doubts, reading.message) == (board, (), "")


def cards(text):
    return [fc.Card(name) for name in text.split()]


@pytest.mark.slow
@pytest.mark.parametrize("name", STYLES)
def test_a_game_under_way_is_read_in_any_style(name):
    assert_sure(screenshot(UNDER_WAY, STYLES[name]), UNDER_WAY)


@pytest.mark.slow
@pytest.mark.parametrize("board", [FRESH, UNDER_WAY, ENDING], ids=["fresh", "under way", "ending"])
def test_our_own_table_is_read(board):
    assert_sure(our_own(board), board)


def test_a_game_may_fill_a_third_of_the_picture():
    picture = screenshot(UNDER_WAY)
    assert_sure(ImageOps.expand(picture, (1300, 200, 400, 100), "#ddd"), UNDER_WAY)


def test_a_small_and_coarse_picture_is_read():
    assert_sure(saved(ImageOps.scale(screenshot(UNDER_WAY), 0.55), "JPEG", quality=60), UNDER_WAY)


def test_hidden_suits_are_settled_by_the_deals_number_or_else_are_doubted():
    style = replace(PHONE, suit="colour")
    assert_sure(screenshot(fc.deal(1), style), fc.deal(1))
    unnumbered = fc.Board([fc.deal(1).columns[at] for at in (1, 0, 2, 3, 4, 5, 6, 7)])
    reading = fc.read_screenshot(screenshot(unnumbered, style))
    assert reading.doubts == tuple(cards("AC AD AH AS"))
    assert reading.message == "The picture is not clear. Check the A♣, A♦, A♥ and A♠."


def test_a_hidden_suit_is_taken_for_spades_on_the_ace_with_a_large_pip():
    board = fc.deal(2**32 + 2)
    reading = fc.read_screenshot(screenshot(board, replace(PHONE, suit="colour", ornate=True)))
    assert (reading.board, reading.doubts) == (board, tuple(cards("AC AD AH AS")))


def test_twins_that_the_namer_confuses_are_told_apart_by_the_other_pips(monkeypatch):
    twins = cards("7C 7S")

    def confused(rgb, piles):
        found = sightings(rgb, piles)
        for seen in (seen for pile in found for seen in pile if seen.chances.argmax() in twins):
            seen.chances[twins] = np.where(np.equal(twins, seen.chances.argmax()), -1, -0.5)
        return found

    monkeypatch.setattr(position, "sightings", confused)
    reading = fc.read_screenshot(screenshot(UNDER_WAY))
    assert (reading.board, reading.doubts) == (UNDER_WAY, tuple(twins))


def test_even_spacing_shows_a_card_that_has_no_edge_and_a_faint_index():
    board = fc.deal(2**32 + 1)
    picture, strip = screenshot(board, replace(PHONE, edge="white")), (8, 346, 98, 384)
    picture.paste(
        Image.blend(picture.crop(strip), Image.new("RGB", (90, 38), "white"), 0.93), strip
    )
    assert fc.read_screenshot(picture).board == board


def test_cells_that_show_only_a_strip_are_not_cut_off():
    picture = screenshot(UNDER_WAY)
    picture.paste(picture.crop((0, 60, picture.width, 140)), (0, 136))
    assert_sure(ImageOps.crop(picture, (0, 136, 0, 0)), UNDER_WAY)


def test_cells_at_the_sides_are_found_though_the_cards_seem_as_wide_as_their_pitch(monkeypatch):
    find = networks.find
    monkeypatch.setattr(layout, "_card_width", lambda rgb, edges: 101)
    monkeypatch.setattr(networks, "find", lambda pixels: find(pixels) * np.float32([1, 1, 0, 0]))
    picture = screenshot(UNDER_WAY, STYLES["cells at the sides"])
    assert fc.read_screenshot(ImageOps.expand(picture, 200, PHONE.felt)).board == UNDER_WAY


def test_a_deals_number_does_not_overrule_the_picture():
    columns = [list(column) for column in FRESH.columns]
    columns[0][-1], columns[1][-1] = columns[1][-1], columns[0][-1]
    assert fc.read_screenshot(screenshot(fc.Board(columns))).board == fc.Board(columns)


@pytest.mark.parametrize("places", ["cells first", "homes first"])
def test_an_ace_in_a_cell_is_not_taken_for_a_foundation(places):
    board = fc.Board(
        [[card for card in column if card != fc.Card("AC")] for column in UNDER_WAY.columns],
        cells="AC KD - 7C",
        foundations=UNDER_WAY.foundations,
    )
    assert fc.read_screenshot(screenshot(board, replace(PHONE, places=places))).board == board


def test_an_ace_that_marks_an_empty_foundation_is_no_card():
    picture = drawn(FRESH.columns, homes=DECK[:4])
    assert_sure(Image.blend(screenshot(FRESH), picture, 0.5), FRESH)


def test_a_card_that_is_being_dragged_is_doubted():
    picture = drawn(UNDER_WAY.columns, UNDER_WAY.cells[:2], tops(UNDER_WAY))
    picture.paste(face(fc.Card("7C"), PHONE), (515, 600))
    assert fc.read_screenshot(picture).doubts == (fc.Card("7C"),)


def test_foundations_that_are_not_shown_are_inferred_and_doubted():
    reading = fc.read_screenshot(drawn(UNDER_WAY.columns, UNDER_WAY.cells))
    assert (reading.board, reading.doubts) == (UNDER_WAY, tuple(cards("AS 2H 3D")))


def test_a_covered_ace_is_not_surely_home():
    columns = [[card for card in column if card != fc.Card("AC")] for column in UNDER_WAY.columns]
    reading = fc.read_screenshot(drawn(columns, UNDER_WAY.cells, tops(UNDER_WAY)))
    assert reading.doubts == (fc.Card("AC"),)


def test_a_covered_card_leaves_the_rest_for_the_editor():
    columns = [[card for card in column if card != fc.Card("QD")] for column in UNDER_WAY.columns]
    reading = fc.read_screenshot(drawn(columns, UNDER_WAY.cells, tops(UNDER_WAY)))
    assert (reading.board, reading.fault) == (None, "incomplete")
    assert reading.doubts == tuple(cards("3D QD"))  # The 3♦ could be the queen, misread.
    assert reading.setup.moved(fc.Card("QD"), "4").board == UNDER_WAY


@pytest.mark.slow
@pytest.mark.parametrize("border", [(150, 0, 0, 0), (0, 220, 0, 0), (0, 0, 150, 0), (0, 0, 0, 400)])
def test_a_picture_that_is_cut_off_says_so(border):
    reading = fc.read_screenshot(ImageOps.crop(screenshot(UNDER_WAY), border))
    assert (reading.board, reading.fault) == (None, "cut_off")
    assert "cut off" in reading.message
    assert reading.doubts


def test_cards_that_seem_to_need_a_fifth_cell_do_not_hide_that_a_picture_is_cut_off():
    picture = drawn(UNDER_WAY.columns, cards("KD 7C KC QH"), cards("JD"))
    assert fc.read_screenshot(ImageOps.crop(picture, (0, 0, 110, 0))).fault == "cut_off"


def klondike():
    """It fills the picture's width, as seven columns of FreeCell would if it were cut off."""
    picture = drawn([[fc.Card("KC")] * (at // 2) + [SHUFFLED[at]] for at in range(7)])
    return ImageOps.crop(picture, (0, 0, 100, 0))


def noise(height, width):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8))


def spreadsheet():
    picture = Image.new("RGB", (900, 600), "white")
    draw = ImageDraw.Draw(picture)
    for card in DECK:
        x, y = 50 + card % 8 * 100, 50 + card // 8 * 40
        draw.rectangle((x, y, x + 100, y + 40), outline="grey")
        draw.text((x + 6, y + 4), str(card * 37 % 100), "black", font_size=26)
    return picture


SHUFFLED = random.Random(1).sample(DECK, 52)
OTHERS = {
    "noise": lambda: noise(500, 700),
    "a dot": lambda: noise(1, 1),
    "a thread": lambda: noise(60, 20_000),
    "a spreadsheet": spreadsheet,
    "Klondike": lambda: drawn([SHUFFLED[at : at + 1] for at in range(7)]),
    "Klondike with its backs": klondike,
    "Seahaven": lambda: screenshot(fc.deal(1, rules=fc.SEAHAVEN)),
    "two decks": lambda: drawn([(SHUFFLED[:32] * 2)[at::8] for at in range(8)]),
    "a hand": lambda: drawn([cards("KS"), cards("KH"), cards("KD"), cards("KC")]),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHERS)
def test_a_picture_that_is_not_freecell_says_so(name):
    reading = fc.read_screenshot(OTHERS[name]())
    assert (reading.board, reading.fault) == (None, "not_freecell")
    assert "does not show a game of FreeCell" in reading.message
    assert reading.doubts


@pytest.mark.slow
def test_it_is_never_sure_and_wrong_as_pictures_get_worse():
    rng, sure, wrong = random.Random(0), 0, 0
    for number, style in enumerate(STYLES.values(), 1):
        board = wander(fc.deal(2**32 + number), 25, rng).end
        picture = screenshot(board, replace(style, step=style.step * rng.uniform(0.5, 1)))
        picture = picture.filter(ImageFilter.GaussianBlur(style.width * rng.uniform(0, 0.035)))
        reading = fc.read_screenshot(saved(picture, "JPEG", quality=rng.randint(10, 70)))
        assert reading.doubts or reading.board == board
        sure, wrong = sure + (not reading.doubts), wrong + (reading.board != board)
    assert sure > 0
    assert wrong > 0


@pytest.mark.slow
@pytest.mark.external
def test_a_page_reads_the_same_without_pillow():
    pictures = [screenshot(FRESH), screenshot(UNDER_WAY), spreadsheet()]
    ours = [read_pixels(np.asarray(picture)) for picture in pictures]
    theirs = [found[:2] for found in read_in_pyodide(pictures)]
    assert theirs == [[str(reading.board), reading.message] for reading in ours]
    assert [reading.board for reading in ours] == [FRESH, UNDER_WAY, None]
