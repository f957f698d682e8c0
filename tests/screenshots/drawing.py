"""Screenshots for the tests. Training uses neither this code, these fonts, nor our own cards."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib
import resvg_py
from PIL import Image, ImageDraw, ImageFont

import freecell_widget as fc
from freecell_widget.model.cards import DECK

STIX = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
FRESH = fc.deal(617)
UNDER_WAY = fc.read_board("""
    Foundations: H-2 C-0 D-3 S-1
    Freecells: - KD - 7C
    : 4C 9H 2C QS 6D 5S 4H
    : JC 8D AC TH 9S 8H 7S 6H 5C 4D 3C
    :
    : KS 3H 2S QD
    : 5D JS 9C 6S TC 9D 8S 7D
    : KH
    : 7H 3S QC JH TS
    : 8C 5H 4S 6C TD JD KC QH
""")
ENDING = fc.Board(
    ["", "KS QH JC", "KH", "", "QC KD QS", "JH KC", "", ""],
    cells="- - QD -",
    foundations=(10, 11, 10, 11),
)


@dataclass(frozen=True)
class Style:
    width: int = 90
    pitch: float = 1.12
    step: float = 0.42
    size: float = 0.34
    suit: str = "corner"  # or "below", or "colour" for an ace that shows only that
    serif: bool = False
    felt: str = "#1d7a46"
    paper: str = "white"
    inks: tuple[str, ...] = ("black", "#d01020", "#d01020", "black")
    places: str = "cells first"  # or "homes first", or "sides"
    ghost: str = "A"
    edge: str = "#888"
    ornate: bool = False  # whether the ace of spades has a large pip


PHONE = Style()
STYLES = {
    "phone": PHONE,
    "classic": Style(71, 1.3, 0.44, 0.25, "below", True, "#008000", ghost=""),
    "large, foundations first": Style(190, 1.04, places="homes first", felt="#27406e"),
    "dark": Style(paper="#23262d", felt="#0c0d10", inks=("#eee", "#ff6b6b", "#ff6b6b", "#eee")),
    "four colours": Style(inks=("#0a7a30", "#1850d0", "#d01020", "black"), serif=True),
    "white on white": Style(felt="white", pitch=1.25),
    "gaps as wide as cards": Style(width=70, pitch=2),
    "squeezed": Style(step=0.3, size=0.36),
    "cells at the sides": Style(places="sides"),
}


@cache
def face(card, style):
    width, height = 3 * style.width, round(4.2 * style.width)
    image = Image.new("RGBA", (width, height))
    draw, ink, size = ImageDraw.Draw(image), style.inks[card % 4], style.size * width
    draw.rounded_rectangle((0, 0, width - 1, height - 1), width // 14, style.paper, style.edge, 4)
    font = ImageFont.truetype(str(STIX), size) if style.serif else ImageFont.load_default(size)
    rank, pip = card.label[:-1], card.label[-1]
    draw.text((0.06 * width, 0.06 * width), rank, ink, font, "lt", stroke_width=width // 100)
    pips = ImageFont.truetype(str(STIX), size)
    if style.suit == "below":
        draw.text((0.05 * width, 0.08 * width + 0.72 * size), pip, ink, pips, "lt")
    elif style.suit == "corner" or card.rank > 1:
        draw.text((0.94 * width, 0.06 * width), pip, ink, pips, "rt")
    draw.text(
        (width / 2, 0.68 * height), pip, ink, ImageFont.truetype(str(STIX), 0.7 * width), "mm"
    )
    if style.ornate and card == fc.Card("AS"):
        draw.ellipse((0.36 * width, 0.2 * height, 0.64 * width, 0.7 * height), ink)
    return image.reduce(3)


def drawn(columns, cells=(), homes=(), style=PHONE):
    """Draw any cards, whether or not they are a position."""
    width, pitch, row = style.width, style.width * style.pitch, round(1.6 * style.width)
    is_beside = style.places == "sides"
    left, top = 8 + is_beside * round(1.3 * pitch), width + row * (not is_beside)
    xs = [left + round(at * pitch) for at in range(max(8, len(columns)))]
    image = Image.new("RGB", (xs[-1] + width + left, top + 7 * width), style.felt)
    draw = ImageDraw.Draw(image)
    draw.text((20, 20), "Moves 12    Time 3:47", "#bbb", ImageFont.load_default(width / 3))
    spots = [(x, width) for x in xs[:4] + xs[-4:]]
    if is_beside:
        spots = [(x, top + at * row) for x in (8, image.width - width - 8) for at in range(4)]
    elif style.places == "homes first":
        spots = spots[4:] + spots[:4]
    held = [*cells, *[None] * 4][:4] + [*homes, *[None] * 4][:4]
    for at, ((x, y), card) in enumerate(zip(spots, held, strict=True)):
        draw.rounded_rectangle((x, y, x + width - 1, y + 1.4 * width - 1), 6, None, "#8a9", 2)
        ghost = ImageFont.load_default(0.7 * width)
        draw.text((x + width / 2, y + 0.7 * width), style.ghost * (at > 3), "#8a9", ghost, "mm")
        if card:
            image.paste(face(card, style), (x, y), face(card, style))
    for x, column in zip(xs, columns, strict=False):
        for at, card in enumerate(column):
            y = top + round(at * style.step * width)
            image.paste(face(card, style), (x, y), face(card, style))
    return image


def tops(board):
    return [
        DECK[4 * rank - 4 + suit] if rank else None for suit, rank in enumerate(board.foundations)
    ]


def screenshot(board, style=PHONE):
    return drawn(board.columns, board.cells, tops(board), style)


def our_own(board):
    png = resvg_py.svg_to_bytes(svg_string=board._repr_svg_(), zoom=2)
    return Image.open(io.BytesIO(bytes(png)))


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()
