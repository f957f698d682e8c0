"""The painter draws piles, empty places and an app's controls on felt, in one random style."""

import io
import random
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .art import CAPITAL, Art, lettering
from .decks import SMOOTH, Colour, any_colour, colour_near, random_deck, rounded

_FELTS = [(0, 128, 0), (20, 105, 50), (10, 70, 35), (70, 160, 90), (30, 60, 120), (25, 25, 28)]
_FELTS += [(255, 255, 255), (225, 225, 225), (120, 75, 40), (0, 120, 120)]
_WORDS = "Score: 120|Moves 7|0:45|Undo|New Game|Hint|#24|FreeCell|Time 3:09|A|K|10|Menu|100%|2 8"


class Painter:
    def __init__(self, rng: random.Random, art: Art, width: int) -> None:
        self.rng, self.art = rng, art
        self.deck = deck = random_deck(rng, width, art)
        self.felt = colour_near(rng, rng.choice(_FELTS), 20)
        if rng.random() < 0.15:
            self.felt = any_colour(rng)
        self.font = rng.choice(rng.choice(art.families))
        self.dimming = rng.uniform(0.1, 0.42) if rng.random() < 0.15 else 0
        self.shadow = None
        if rng.random() < 0.45:
            self.reach = reach = round(0.08 * width)
            box = -reach, -reach, deck.width + reach, deck.height + reach
            blurred = deck.outline.crop(box).filter(
                ImageFilter.BoxBlur(rng.uniform(0.5, reach / 2))
            )
            strength = rng.uniform(0.15, 0.8)
            self.shadow = blurred.point(lambda value: value * strength)
            self.fall = rng.choice([0, 0, 1, 2]), rng.choice([-1, 0, 0, 1, 2])
        kind = rng.random()
        if kind < 0.4:
            self.step = rng.uniform(deck.least, deck.index_end)
        else:
            self.step = deck.index_end + rng.triangular(-0.04, 0.35, 0)
        self.step = max(0.17, deck.least, self.step) * width

    def table(self, size: tuple[int, int]) -> Image.Image:
        """Return felt, which may be plain, shaded, grainy or as busy as a photograph."""
        rng, table = self.rng, Image.new("RGB", size, self.felt)
        noise = np.random.default_rng(rng.getrandbits(32))
        for chance, grain, strength in (0.4, 3, 0.2), (0.15, 0.3, 0.6), (0.25, 0.02, 0.15):
            if rng.random() < chance:
                shape = [2 + int(side / grain / self.deck.width) for side in size[::-1]]
                spots = noise.integers(0, 256, (*shape, rng.choice([1, 3])), dtype=np.uint8)
                layer = Image.fromarray(spots.squeeze()).convert("RGB").resize(size, SMOOTH)
                table = Image.blend(table, layer, rng.uniform(0.3, 1) * strength)
        return table

    def pile(self, table: Image.Image, x: int, tops: Sequence[int], cards: Sequence[int]) -> None:
        rng, deck = self.rng, self.deck
        dimmed = rng.randrange(len(cards)) if cards else 0
        for at, (card, y) in enumerate(zip(cards, tops, strict=True)):
            shown = tops[at + 1] - y + round(deck.radius) if at + 1 < len(tops) else deck.height
            face = deck.face(card, shown)
            if self.shadow:
                place = x - self.reach + self.fall[0], y - self.reach + self.fall[1]
                table.paste((0, 0, 0), place, self.shadow)
            table.paste(face, (x, y), face)
            if self.dimming and at < dimmed:
                self._tint(table, x, y, (0, 0, 0), self.dimming)
            elif rng.random() < 0.015:
                self._tint(table, x, y, rng.choice([(255, 230, 0), (60, 140, 255)]), 0.3)
            elif rng.random() < 0.015:
                box = x - 1, y - 1, x + deck.width, y + deck.height
                ImageDraw.Draw(table).rounded_rectangle(box, deck.radius, None, any_colour(rng), 3)

    def faded(self, table: Image.Image, x: int, y: int, card: int, opacity: float) -> None:
        face = self.deck.face(card, self.deck.height)
        table.paste(face, (x, y), face.getchannel("A").point(lambda value: value * opacity))

    def back(self, table: Image.Image, x: int, y: int, colour: Colour) -> None:
        deck = self.deck
        back = Image.new("RGB", deck.outline.size, colour)
        draw, gap = ImageDraw.Draw(back), 4 + colour[0] % 9
        for start in range(-deck.height, deck.width + deck.height, gap):
            for lean in (deck.height, -deck.height):
                draw.line((start, 0, start + lean, deck.height), (220, 220, 230))
        draw.rectangle((0, 0, *back.size), outline="white", width=colour[1] % 6)
        table.paste(back, (x, y), deck.outline)

    def place(self, table: Image.Image, x: int, y: int, rng: random.Random) -> None:
        """Draw an empty place. Those that get an equal `rng` look the same."""
        deck = self.deck
        colour = rng.choice([(0, 0, 0), (255, 255, 255), any_colour(rng)])
        if rng.random() < 0.6:
            self._tint(table, x, y, colour, rng.triangular(0.05, 1, 0.15))
        ink, opacity = rng.choice([colour, colour, (128, 128, 128)]), rng.uniform(0.2, 1)
        marks = Image.new("L", deck.outline.size)
        if rng.random() < 0.75:
            inside = rounded(marks.size, deck.radius, deck.width * rng.uniform(0.01, 0.05))
            marks = ImageChops.subtract(deck.outline, inside)
        size, sign = deck.width * rng.uniform(0.25, 0.7), rng.random()
        if sign < 0.6:
            mask = self.rng.choice(rng.choice(self.art.pips))
            if sign < 0.35:
                mask = lettering(self.font, rng.choice(["A", "A", "A", "K", "FREE", "FC"]))
                size *= 1.5
            width = min(0.8 * deck.width, size * mask.width / mask.height)
            mask = mask.resize((max(1, round(width)), round(size)), SMOOTH)
            marks.paste(
                255, ((deck.width - mask.width) // 2, (deck.height - mask.height) // 2), mask
            )
        elif sign < 0.75:
            gap, draw = deck.width // 10, ImageDraw.Draw(marks)
            right, bottom = deck.width - gap, deck.height - gap
            draw.rectangle((gap, gap, right, bottom), outline=255, width=rng.randint(1, 4))
            if sign < 0.65:
                draw.line((gap, gap, right, bottom, right, gap, gap, bottom), 255, 3)
        table.paste(ink, (x, y), marks.point(lambda value: value * opacity))

    def controls(self, table: Image.Image, top: int, bottom: int) -> None:
        """Draw a bar, buttons and words between two rows."""
        rng, width, draw = self.rng, self.deck.width, ImageDraw.Draw(table)
        if bottom - top < 0.2 * width:
            return
        if rng.random() < 0.5:
            shade = rng.choice([(245, 245, 245), (20, 20, 20), any_colour(rng)])
            draw.rectangle((0, top, table.width, bottom), shade)
        for _ in range(rng.randint(1, 1 + table.width // width)):
            height = round(min(bottom - top, width * rng.uniform(0.2, 0.7)))
            mask = lettering(self.font, rng.choice(_WORDS.split("|")))
            mask = mask.resize((1 + mask.width * height * 4 // 7 // CAPITAL, height), SMOOTH)
            x, y = rng.randint(-width // 2, table.width), rng.randint(top, bottom - height)
            if rng.random() < 0.35:
                box = x - 6, y, x + mask.width + 6, y + height
                draw.rounded_rectangle(box, 4, rng.choice([(240,) * 3, any_colour(rng)]), "grey")
            ink = rng.choice([(255, 255, 255), (0, 0, 0), any_colour(rng)])
            table.paste(ink, (x, y), mask)

    def _tint(self, table: Image.Image, x: int, y: int, colour: Colour, opacity: float) -> None:
        table.paste(colour, (x, y), self.deck.outline.point(lambda value: value * opacity))

    def worn(self, table: Image.Image) -> Image.Image:
        """Return a picture as it may be after it was scaled, saved and sent."""
        rng = self.rng
        if rng.random() < 0.45:
            scale = min(1.0, rng.uniform(44, 90) / self.deck.width)
            size = round(table.width * scale), round(table.height * scale)
            table = table.resize(size, rng.choices([0, 1, 2, 3, 4], [1, 2, 3, 2, 1])[0])
        if rng.random() < 0.03:
            table = table.convert("L").convert("RGB")
        if rng.random() < 0.15:
            tint = Image.new("RGB", table.size, colour_near(rng, (rng.randint(0, 255),) * 3, 50))
            table = Image.blend(table, tint, rng.uniform(0, 0.4))
        if rng.random() < 0.35:
            file = io.BytesIO()
            table.save(file, "JPEG", quality=round(rng.triangular(30, 95, 80)))
            table = Image.open(file).convert("RGB")
        return table
