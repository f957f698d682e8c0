"""Pictures as people save them, bad files, and the way in through read_board."""

import struct
import subprocess
import sys
import zlib
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

import freecell_widget as fc
from freecell_widget.screenshots import MAX_BYTES, is_picture, read_pixels
from freecell_widget.screenshots.files import decoded

from .drawing import FRESH, UNDER_WAY, drawn, saved, screenshot

PICTURE = screenshot(UNDER_WAY)
SMALL = PICTURE.reduce(4)


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(SMALL.rotate(90, expand=True), "JPEG", exif=exif, quality=95, subsampling=0)


FORMS = {
    "PNG": lambda: saved(SMALL),
    "palette": lambda: saved(SMALL.quantize()),
    "alpha": lambda: saved(SMALL.convert("RGBA")),
    "progressive": lambda: saved(SMALL, "JPEG", progressive=True, quality=95, subsampling=0),
    "CMYK": lambda: saved(SMALL.convert("CMYK"), "JPEG", quality=95),
    "sideways": sideways,
    "WebP": lambda: saved(SMALL, "WEBP", lossless=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_file_gives_the_same_pixels(form):
    data = FORMS[form]()
    assert is_picture(data[:12])
    assert np.abs(np.asarray(decoded(data), int) - np.asarray(SMALL)).mean() < 2


def test_sixteen_bits_of_grey_are_scaled():
    grey = np.asarray(SMALL.convert("L"))
    data = saved(Image.fromarray(grey.astype(np.uint16) * 257))
    assert np.abs(np.asarray(decoded(data), int)[..., 0] - grey).max() <= 1


def test_what_is_transparent_does_not_show():
    hidden = SMALL.convert("RGBA")
    hidden.putalpha(0)
    assert len(decoded(saved(hidden)).getcolors()) == 1


def test_read_board_knows_a_picture_by_its_content(tmp_path):
    (tmp_path / "shot.txt").write_bytes(saved(PICTURE, "WEBP", method=0))
    (tmp_path / "board.png").write_text(str(FRESH))
    assert fc.read_board(str(tmp_path / "shot.txt")) == UNDER_WAY
    assert fc.read_board(tmp_path / "board.png") == FRESH


def test_read_board_gives_a_picture_the_rules_that_it_is_told():
    board = fc.read_board(saved(PICTURE), rules=fc.BAKERS_GAME)
    assert (board.rules, board.columns) == (fc.BAKERS_GAME, UNDER_WAY.columns)


def test_read_board_names_the_doubts():
    with pytest.raises(fc.InvalidBoardError, match="Check the A♠, 2♥ and 3♦"):
        fc.read_board(saved(drawn(UNDER_WAY.columns, UNDER_WAY.cells)))


def claiming(width, height):
    """A PNG file with too few pixels for its size, which would be damaged if it were decoded."""
    data = saved(SMALL)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


BAD = {
    "many pixels": (lambda: claiming(8_000, 5_001), "too large: the limit is 40 million pixels"),
    "a bomb": (lambda: claiming(100_000, 100_000), "too large"),
    "many bytes": (lambda: saved(SMALL).ljust(MAX_BYTES + 1), "too large.*50 MB"),
    "half a PNG": (lambda: saved(SMALL)[:2_000], "damaged"),
    "half a JPEG": (lambda: saved(SMALL, "JPEG")[:2_000], "damaged"),
    "half a WebP": (lambda: saved(SMALL, "WEBP")[:500], "damaged"),
    "GIF": (lambda: saved(SMALL, "GIF"), "not a PNG, JPEG or WebP"),
    "BMP": (lambda: saved(SMALL, "BMP"), "not a PNG, JPEG or WebP"),
    "HEIC": (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "not a PNG, JPEG or WebP"),
}


@pytest.mark.parametrize("read", [fc.read_screenshot, fc.read_board])
@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause(name, read):
    make, cause = BAD[name]
    with pytest.raises(fc.InvalidBoardError, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("source", "cause"),
    [("no such.png", "Cannot read the file"), (b"", "not a PNG"), (617, "Expected a path")],
)
def test_what_is_no_picture_is_refused(source, cause):
    with pytest.raises(fc.InvalidBoardError, match=cause):
        fc.read_screenshot(source)


@pytest.mark.parametrize("pixels", [np.zeros((9, 9, 4), np.uint8), np.zeros((9, 9, 3))])
def test_pixels_must_be_three_bytes(pixels):
    with pytest.raises(fc.InvalidBoardError, match="height × width × 3 bytes"):
        read_pixels(pixels)


def test_no_text_is_taken_for_a_picture():
    texts = [str(FRESH), "BM: AS 2S", "RIFF", "II", ""]
    codes = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
    assert not any(is_picture(text.encode(code)) for text in texts for code in codes)


def test_the_weights_are_within_a_megabyte():
    assert len(files("freecell_widget.screenshots").joinpath("weights.npz").read_bytes()) < 10**6


def test_reading_a_text_loads_neither_numpy_nor_pillow():
    code = "import sys, freecell_widget as fc; fc.read_board(str(fc.deal(1))); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"numpy", b"PIL"} & set(loaded.split())
