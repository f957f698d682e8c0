"""This module makes up decks: each has its own font, pips, colours and layout.

Lengths are in card widths until they are drawn.
"""

import random
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .art import CAPITAL, Art, invented_pips, lettering
from .strokes import Strokes

Colour = tuple[int, ...]
SMOOTH = Image.Resampling.BILINEAR
# Each pip's column, from -1 to 1, and its row, from 0 to 1.
_CORNERS = [(x, y) for x in (-1, 1) for y in (0, 1)]
_SIX = [*_CORNERS, (-1, 0.5), (1, 0.5)]
_EIGHT = _CORNERS + [(x, y) for x in (-1, 1) for y in (1 / 3, 2 / 3)]
_PIPS = [
    [(0, 0.5)],
    [(0, 0), (0, 1)],
    [(0, 0), (0, 0.5), (0, 1)],
    _CORNERS,
    [*_CORNERS, (0, 0.5)],
    _SIX,
    [*_SIX, (0, 0.25)],
    [*_SIX, (0, 0.25), (0, 0.75)],
    [*_EIGHT, (0, 0.5)],
    [*_EIGHT, (0, 1 / 6), (0, 5 / 6)],
]
_SHARP = [255 * (value > 100) for value in range(256)]
_LAYOUTS = {"below": 36, "corner": 28, "beside": 18, "centre": 5, "alone": 7, "word": 3}


def colour_near(rng: random.Random, colour: Colour, spread: int) -> Colour:
    return tuple(min(255, max(0, value + rng.randint(-spread, spread))) for value in colour)


def any_colour(rng: random.Random) -> Colour:
    return colour_near(rng, (128, 128, 128), 128)


def rounded(size: tuple[int, int], radius: float, inset: float = 0) -> Image.Image:
    """Return the mask of a rectangle with round corners."""
    mask = Image.new("L", (2 * size[0], 2 * size[1]))
    gap = round(2 * inset)
    box = (gap, gap, mask.width - 1 - gap, mask.height - 1 - gap)
    ImageDraw.Draw(mask).rounded_rectangle(box, max(0, round(2 * radius - gap)), 255)
    return mask.reduce(2)


class Deck:
    """A Deck draws cards of one size. `least` is how much of a card shows most of its rank."""

    def __init__(self, rng: random.Random, width: int) -> None:
        self.width = width
        self.height = round(width * rng.triangular(1.15, 1.7, 1.4))
        self.radius = width * rng.choice([0, 0.03, 0.05, 0.06, 0.08, 0.1, 0.14])
        self.outline = rounded((self.width, self.height), self.radius)
        self.least, self.index_end = 0.2, 0.38
        self.has_rank_at_left = True

    def face(self, card: int, shown: int) -> Image.Image:
        """Return a card in RGBA, of which only the first rows need be finished."""
        raise NotImplementedError


class PrintedDeck(Deck):
    """This is one of the real decks."""

    def __init__(self, rng: random.Random, width: int, art: Art) -> None:
        super().__init__(rng, width)
        name = rng.choice([*art.decks, *(n for n in art.decks if not n.startswith("gnome"))])
        self.faces = art.decks[name]
        self.has_rank_at_left = "oxygen" not in name
        self.filter = rng.choice([SMOOTH, SMOOTH, Image.Resampling.BICUBIC])
        self.edge = rng.choice([None, None, (0, 0, 0), (150, 150, 150), (215, 215, 215)])
        self.ring = ImageChops.subtract(self.outline, rounded(self.outline.size, self.radius, 1))

    def face(self, card: int, shown: int) -> Image.Image:
        if not self.edge:
            return self.faces[card].resize(self.outline.size, self.filter)
        face = self.faces[card].convert("RGB")
        face = face.resize(self.outline.size, self.filter, (2, 2, face.width - 2, face.height - 2))
        face.paste(self.edge, mask=self.ring)
        face.putalpha(self.outline)
        return face


class InventedDeck(Deck):
    """This deck is put together at random."""

    def __init__(self, rng: random.Random, width: int, art: Art) -> None:
        super().__init__(rng, width)
        self.rng = rng
        self.font = rng.choice(rng.choice(art.families))
        self.strokes: Strokes | None = None  # If set, it draws the ranks.
        self.weight = rng.choice([0, 0, 0, 0, 1, 1, 2])
        self.stretch = rng.triangular(0.65, 1.3, 1)
        self.is_jagged = rng.random() < 0.07
        self.dot = width / rng.uniform(26, 48) if rng.random() < 0.04 else 1  # For pixel art
        self.pips = rng.choice(art.pips) if rng.random() < 0.7 else invented_pips(rng)
        self.pip_stretch = rng.triangular(0.8, 1.2, 1)
        self.hollow_suits = rng.choices([(), (1, 2), range(4)], [96, 3, 1])[0]
        self.courts = rng.choice(list(art.decks.values()))
        courts = rng.choices(["JQK", "BDK", "VDR"], [98, 1, 1])[0]
        self.ranks = [*"A23456789", "10" if rng.random() < 0.97 else "T", *courts]
        self._choose_colours()
        self._choose_index()
        self._choose_body()
        self._pip, self._blank = cache(self._make_pip), cache(self._make_blank)

    def _choose_colours(self) -> None:
        rng = self.rng
        reds = [(255, 0, 0), (210, 20, 30), (170, 10, 20), (230, 60, 55), (200, 50, 70)]
        red = colour_near(rng, rng.choice(reds), 22)
        black = colour_near(rng, rng.choice([(0, 0, 0), (0, 0, 0), (45, 45, 50), (15, 25, 60)]), 12)
        papers = [(255, 255, 255)] * 5 + [(245, 245, 245), (250, 243, 220), (215, 215, 215)]
        paper = colour_near(rng, rng.choice(papers), rng.choice([0, 3, 10]))
        self.inks, self.papers = [black, red, red, black], [paper] * 4
        scheme = rng.random()
        if scheme < 0.09:
            paper = colour_near(rng, (35, 35, 42), 28)
            reds += [(255, 110, 120), (255, 120, 130), (250, 160, 60)]
            red = colour_near(rng, rng.choice(reds), 25)
            black = colour_near(rng, rng.choice([(240,) * 3, (190,) * 3, (130, 190, 240)]), 20)
            self.inks, self.papers = [black, red, red, black], [paper] * 4
        elif scheme < 0.11:
            self.inks, self.papers = self.papers, self.inks
        elif scheme < 0.13:
            pink, grey = colour_near(rng, (255, 220, 220), 12), colour_near(rng, (220,) * 3, 15)
            self.papers = [grey, pink, pink, grey]
        elif scheme < 0.16:
            self.inks[1:3] = [(rng.randint(80, 150),) * 3] * 2
        if rng.random() < 0.07:
            self.inks[0] = colour_near(rng, rng.choice([(10, 135, 50)] * 2 + [(20, 70, 190)]), 25)
            self.inks[1] = colour_near(rng, rng.choice([(20, 70, 220), (235, 130, 0)]), 25)
        greys = [(value,) * 3 for value in (0, 0, 60, 130, 170, 200, 225)]
        self.edge = rng.choice([*greys, any_colour(rng), "ink", "paper"])
        self.edge_width = max(0.5, self.width * rng.choice([0.006, 0.01, 0.012, 0.02, 0.02, 0.045]))
        self.inner_edge = rng.uniform(0.03, 0.06) if rng.random() < 0.08 else 0
        self.shading = rng.uniform(-0.25, 0.25) if rng.random() < 0.25 else 0
        self.gloss = rng.uniform(0.2, 0.6) if rng.random() < 0.12 else 0
        self.has_black_ranks = scheme > 0.99

    def _choose_index(self) -> None:
        rng, between = self.rng, self.rng.uniform
        self.layout = rng.choices(list(_LAYOUTS), list(_LAYOUTS.values()))[0]
        is_small = self.layout in ("below", "word")
        self.size = rng.triangular(0.1, 0.3, 0.14) if is_small else between(0.13, 0.42)
        self.size = max(self.size, 7 * self.dot / self.width)
        rim = self.edge_width / self.width + self.inner_edge
        self.left = rim + rng.triangular(0.01, 0.12, 0.04)
        self.top = rim + rng.triangular(0.01, 0.14, 0.045)
        self.pip_size = self.size * (between(0.6, 1.1) if is_small else between(0.7, 1.2))
        self.gap = between(0.01, 0.06)
        self.widest = min(0.48, self.size * between(0.95, 1.8))
        self.is_flush = rng.random() < 0.4
        self.is_mirrored = rng.random() < (0.04 if is_small else 0.12)
        self.has_rank_at_left = not self.is_mirrored and self.layout != "centre"
        self.lift = between(-0.15, 0.15) * self.size
        self.has_pip_below = self.layout == "below" or (
            self.layout == "corner" and rng.random() < 0.2
        )
        self.opposite = rng.choices(["", "pip", "index"], [75, 15, 10 * (self.size < 0.2)])[0]
        self.opposite_size = between(0.14, 0.36)
        self.foot = rng.choices(["", "turned", "upright"], [35, 55, 10])[0]
        self.words = rng.choice(["CLUB DIAMOND HEART SPADE", "Clubs Diamonds Hearts Spades"])
        self.least = self.top + 0.62 * self.size
        below = self.has_pip_below or self.layout == "word"
        self.index_end = self.top + self.size + below * (self.gap + self.pip_size) + 0.03

    def _choose_body(self) -> None:
        rng, between = self.rng, self.rng.uniform
        is_classic = self.layout in ("below", "alone") and self.size < 0.22
        weights = [70, 20, 3, 7] if is_classic else [18, 70, 6, 6]
        if self.layout == "alone":
            weights[2:] = 0, 0
        self.body = rng.choices(["pips", "pip", "rank", ""], weights)[0]
        self.has_courts = rng.random() < (0.85 if self.body == "pips" else 0.5)
        self.has_frame = rng.random() < 0.5
        self.body_top = between(0.08, 0.26) if is_classic else self.top + self.size + self.gap
        self.spread = between(0.17, 0.24)
        self.body_pip = between(0.17, 0.3) if is_classic else between(0.15, 0.22)
        self.large_pip = between(0.3, 0.85)
        self.large_place = 0.5 + rng.choice([0, 0, 0, 0.1]), between(0.5, 0.72)
        if self.layout == "alone":
            self.large_pip, self.large_place = between(0.55, 0.85), (0.5, 0.5)
            self.index_end = max(self.index_end, 0.5)

    def face(self, card: int, shown: int) -> Image.Image:
        rank, suit = divmod(card, 4)
        face, ink = self._blank(self.papers[suit], self.inks[suit]).copy(), self.inks[suit]
        self._draw_body(face, card, shown)
        marks = self._index(rank, suit)
        for mask, x, y in marks:
            x = 1 - x - mask.width / self.width if self.is_mirrored else x
            left, top = round(x * self.width), round(y * self.width)
            is_black = self.has_black_ranks and mask is marks[0][0]
            face.paste((0, 0, 0) if is_black else ink, (left, top), mask)
            if self.foot and shown > self.height / 2:
                place = self.width - left - mask.width, self.height - top - mask.height
                face.paste(ink, place, mask.rotate(180) if self.foot == "turned" else mask)
        face.putalpha(self.outline)
        return face

    def _index(self, rank: int, suit: int) -> list[tuple[Image.Image, float, float]]:
        """Return the masks of a corner, each with its left and top."""
        text = self._text(self.ranks[rank], self.size, self.widest)
        pip = self._pip(suit, self.pip_size)
        wide, pip_wide = text.width / self.width, pip.width / self.width
        x, y = self.left, self.top - self.size / 4
        beside, below = self.top + (self.size - self.pip_size) / 2 + self.lift, self.top + self.size
        if self.layout == "centre":
            x = (1 - wide - self.gap - pip_wide) / 2
        elif self.has_pip_below and not self.is_flush:
            x = max(0.015, x + (max(pip_wide, 0.75 * self.size) - wide) / 2)
        marks = [(text, x, y)]
        if self.has_pip_below:
            small = pip if self.layout == "below" else self._pip(suit, 0.55 * self.pip_size)
            inset = 0 if self.is_flush else (wide - small.width / self.width) / 2
            marks.append((small, x + inset, below + self.gap))
        if self.layout == "centre" and self.is_flush and self.size < 0.26:
            marks = [(text, (1 - wide) / 2, y), (pip, self.left, beside)]
            marks += [(pip, 1 - self.left - pip_wide, beside)] * self.has_frame
        elif self.layout in ("beside", "centre"):
            marks.append((pip, x + wide + self.gap, beside))
        elif self.layout == "corner":
            marks.append((pip, 1 - self.left - pip_wide, beside))
        elif self.layout == "word":
            word = self._text(self.words.split()[suit], self.size, 0.85)
            marks.append((word, x, y + self.size + 2 * self.gap))
        elif self.layout == "below" and self.opposite == "index":
            marks += [(mask, 1 - x - mask.width / self.width, y) for mask, x, y in marks]
        elif self.layout == "below" and self.opposite and self.body != "pips":
            large = self._pip(suit, self.opposite_size)
            marks.append((large, 1 - self.left - large.width / self.width, self.top))
        return marks

    def _draw_body(self, face: Image.Image, card: int, shown: int) -> None:
        rank, suit = divmod(card, 4)
        width, height, top = self.width, self.height, self.body_top * self.width

        def put(mask: Image.Image, x: float, y: float) -> None:
            if y - mask.height / 2 < shown:
                place = round(x - mask.width / 2), round(y - mask.height / 2)
                face.paste(self.inks[suit], place, mask)

        is_between = self.body_top < self.top + self.size
        if rank > 9 and self.has_courts:
            side = round(width * (min(0.3, self.left + self.size) if is_between else 0.08))
            box = side, round(top), width - side, height - round(top if is_between else side)
            # The picture is of any court card, since each deck has its own.
            court = self.courts[self.rng.randrange(40, 52)].crop((32, 22, 118, 188))
            face.paste(court.convert("RGB").resize((box[2] - side, box[3] - box[1]), SMOOTH), box)
            pip = self._pip(suit, self.body_pip * 0.85)
            x = side + 0.6 * pip.width
            for left in (side, width - side - round(1.2 * pip.width)):  # Hide that card's own pip.
                patch = left, box[1], left + round(1.2 * pip.width), box[1] + round(0.3 * width)
                face.paste(self.papers[suit], patch)
            if is_between:
                put(pip, x if card % 3 else width - x, top + 0.65 * pip.height)
            if self.has_frame:
                ImageDraw.Draw(face).rectangle(box, outline=self.inks[suit * (self.weight > 0)])
        elif self.body == "pips" and 0 < rank < 10:
            pip = self._pip(suit, self.body_pip)
            first = top + pip.height / 2
            last = height - (first if is_between or self.foot else pip.height)
            spread = min(self.spread, 0.5 - self.left - is_between * self.size * 1.1)
            for column, row in _PIPS[rank]:
                mask = pip.rotate(180) if row > 0.5 else pip
                put(mask, width * (0.5 + column * spread), first + row * (last - first))
        elif self.body:
            x, y = self.large_place if self.body == "pip" else (0.5, 0.5)
            mask = self._pip(suit, self.large_pip)
            if self.body == "rank" or (rank > 9 and self.has_frame and self.layout != "alone"):
                mask = self._text(self.ranks[rank], self.large_pip * 0.8, 0.8)
            put(mask, x * width, max(y * height, (self.top + self.size) * width + mask.height / 2))

    def _text(self, text: str, size: float, widest: float) -> Image.Image:
        if self.strokes and text in self.strokes.letters:
            mask = self.strokes.lettering(text)
        else:
            mask = lettering(self.font, text, self.weight)
        scale = size * self.width / CAPITAL
        width = min(mask.width * scale * self.stretch, widest * self.width)
        return self._scaled(mask, width, mask.height * scale)

    def _make_pip(self, suit: int, size: float) -> Image.Image:
        mask, height = self.pips[suit], size * self.width
        if suit in self.hollow_suits:
            padded = mask.crop((-4, -4, mask.width + 4, mask.height + 4))
            inside = padded.filter(ImageFilter.BoxBlur(4)).point(lambda v: 255 * (v > 240))
            mask = ImageChops.subtract(padded, inside).crop((4, 4, mask.width + 4, mask.height + 4))
        mask = self._scaled(mask, height * mask.width / mask.height * self.pip_stretch, height)
        if self.gloss:
            shine = Image.linear_gradient("L").resize(mask.size, SMOOTH)
            mask = ImageChops.multiply(mask, shine.point(lambda v: 255 - self.gloss * (255 - v)))
        return mask

    def _scaled(self, mask: Image.Image, width: float, height: float) -> Image.Image:
        size = max(2, round(width)), max(2, round(height))
        dots = max(2, round(width / self.dot)), max(2, round(height / self.dot))
        mask = mask.resize(dots, Image.Resampling.HAMMING)
        if self.is_jagged or self.dot > 1:
            mask = mask.point(_SHARP).resize(size, Image.Resampling.NEAREST)
        return mask

    def _make_blank(self, paper: Colour, ink: Colour) -> Image.Image:
        size = self.outline.size
        edge = {"ink": ink, "paper": paper}.get(self.edge, self.edge)
        blank = Image.new("RGB", size, edge)
        blank.paste(paper, mask=rounded(size, self.radius, self.edge_width))
        if self.inner_edge:
            gap = round(self.inner_edge * self.width + self.edge_width)
            ImageDraw.Draw(blank).rectangle((gap, gap, size[0] - gap, size[1] - gap), outline=edge)
        if self.shading:
            shade = Image.linear_gradient("L").resize(size, SMOOTH).rotate(180 * (self.shading < 0))
            blank.paste((90, 90, 90), mask=shade.point(lambda value: value * abs(self.shading)))
        return blank


def random_deck(rng: random.Random, width: int, art: Art) -> Deck:
    return (PrintedDeck if rng.random() < 0.22 else InventedDeck)(rng, width, art)
