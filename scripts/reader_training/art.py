"""The art is what cards are drawn with: fonts, sets of pips, and whole decks."""

import math
import random
import re
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

CARD_SIZE = (150, 210)
CAPITAL = 48  # The height of a letter's mask, in pixels.
# These are kept from training, to measure the reader on styles that it has not seen.
UNSEEN = re.compile(
    r"fonts-(cabin|oxygen|arapey|sora|hack|paratype|tuffy|yrsa-rasa|stix|vlgothic)$"
    r"|gnome-(plastic|tigullio|orell)|kde-(ancient|penguins|tigullio)"
)
_NOT_LETTERS = re.compile(
    r"D050000L|Symbol[^a]|symbol\.|ding|marlett|_K|_I\b|Hairline|Thin|Z003|STIX(?!General|-)"
    r"|Noto(?!(Sans|Serif)(Display)?-)|Math|Arrow|Icon|Sign"
)
# The pips of these decks do not cut out cleanly.
_ORNATE = re.compile(r"oxygen|jolly|egypt|tango|nicu|ornamental|kde-tig")
_SLANTED = re.compile(r"Ital|Obli|It\b|I\.|cmun.*[ioxl]\.")
# Apps mostly use Arial, Times, Roboto, Verdana and their likes.
_COMMON = re.compile(r"liberation|urw|roboto|dejavu|inter$|open-sans|noto|freefont")

Pips = list[Image.Image]  # The masks of a club, a diamond, a heart and a spade.


class Art:
    """Art holds what `sources.fetch` put in a folder: the part for training, or the rest."""

    def __init__(self, folder: Path, *, unseen: bool = False) -> None:
        self.families: list[list[Path]] = []
        self.pips: list[Pips] = []
        seen_pips = set()
        for package in sorted(folder.glob("fonts-*")):
            if bool(UNSEEN.match(package.name)) != unseen:
                continue
            paths = sorted(package.rglob("*.[ot]tf"))
            fonts = [p for p in paths if not _NOT_LETTERS.search(p.name) and _has(p, "AQ07")]
            upright = [path for path in fonts if not _SLANTED.search(path.name)]
            if fonts:
                self.families += [fonts + 4 * upright] * (3 if _COMMON.search(package.name) else 1)
            for path in [path for path in paths if _has(path, "♣♦♥♠")][:2]:
                pips = [lettering(path, sign) for sign in "♣♦♥♠"]
                pips = [pip.crop(pip.getbbox()) for pip in pips]
                if pips[0].size not in seen_pips:
                    seen_pips.add(pips[0].size)
                    self.pips.append(pips)
        sheets = sorted(folder.glob("decks/*.png"))
        self.decks = {p.stem: _faces(p) for p in sheets if bool(UNSEEN.match(p.stem)) == unseen}
        plain = (deck for name, deck in self.decks.items() if not _ORNATE.search(name))
        self.pips += [[_middle_pip(three) for three in deck[8:12]] for deck in plain]


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("K")
    size = 100 * CAPITAL / (bottom - top or 70)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _has(path: Path, signs: str) -> bool:
    try:
        masks = {bytes(_font(path).getmask(sign)) for sign in signs + "\U0010fffd"}
    except OSError:  # It has bitmaps of one size only.
        return False
    return len(masks) > len(signs)


@cache
def lettering(path: Path, text: str, weight: int = 0) -> Image.Image:
    """Return the mask of a text. Its capitals start a quarter of `CAPITAL` from the top."""
    mask = Image.new("L", (CAPITAL * (2 * len(text) + 1), CAPITAL * 7 // 4))
    place = (CAPITAL // 2, CAPITAL * 5 // 4)
    ImageDraw.Draw(mask).text(place, text, 255, _font(path), "ls", stroke_width=weight)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
    return mask.crop((left, 0, right, mask.height))


def _faces(path: Path) -> list[Image.Image]:
    sheet, (width, height) = Image.open(path), CARD_SIZE
    corners = ((card // 4 * width, card % 4 * height) for card in range(52))
    return [sheet.crop((x, y, x + width, y + height)) for x, y in corners]


def _middle_pip(three: Image.Image) -> Image.Image:
    middle = three.convert("RGB").crop((45, 78, 105, 132))
    ink = Image.fromarray(255 - np.asarray(middle).min(axis=2))
    ink = ImageOps.autocontrast(ink, cutoff=15)
    return ink.crop(ink.point(lambda value: value > 100).getbbox())


def invented_pips(rng: random.Random) -> Pips:
    """Return pips with random proportions."""
    between = rng.uniform
    masks = [Image.new("L", (128, 128)) for _ in range(4)]
    club, diamond, heart, spade = map(ImageDraw.Draw, masks)

    def mirrored(draw: ImageDraw.ImageDraw, half: list[tuple[float, float]]) -> None:
        outline = half + [(-x, y) for x, y in reversed(half)]
        draw.polygon([(64 + 50 * x, 14 + 100 * y) for x, y in outline], 255)

    steps = [step / 12 for step in range(13)]
    hollow, lobe, cleft = between(0.95, 1.4), between(0.22, 0.32), between(0.5, 1)
    mirrored(diamond, [((1 - abs(2 * t - 1)) ** hollow, t) for t in steps])
    bulge = between(-0.05, 0.22)
    arc = [(0.5 - 0.5 * math.cos(math.pi * t), math.sin(math.pi * t)) for t in steps]
    half = [(x, lobe * (1 - y if x > 0.5 else (1 - y) * cleft)) for x, y in arc]
    half += [(1 - t + bulge * math.sin(math.pi * t**0.6), lobe + (1 - lobe) * t) for t in steps[1:]]
    mirrored(heart, half)
    body, foot, flare = between(0.74, 0.88), between(0.15, 0.5), between(1, 3)
    mirrored(spade, [(x, body * (1 - y)) for x, y in half])
    stem = [(0.05 + foot * t**flare, 0.5 + t / 2) for t in steps]
    mirrored(spade, stem)
    mirrored(club, [(0.1, 0.3), *stem])
    radius, low = between(20, 27), between(64, 76)
    for x, y in (64, 14 + radius), (14 + radius, low), (114 - radius, low):
        club.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
        club.line((x, y, 64, 66), 255, 12)
    widths = [between(0.85, 1.05), between(0.68, 1), between(0.85, 1.1), between(0.75, 1)]
    return [
        mask.crop(mask.getbbox()).resize((round(64 * width), 64), Image.Resampling.BILINEAR)
        for mask, width in zip(masks, widths, strict=True)
    ]
