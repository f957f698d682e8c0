"""This module paints one pile at a time, and cuts it into examples for the two networks."""

import random
from typing import NamedTuple

import numpy as np
from PIL import Image

from freecell_widget.screenshots import lanes
from freecell_widget.screenshots.lanes import CARD, CLOSE_UP, MARGIN, STEP, Floats

from .art import Art
from .decks import InventedDeck, any_colour
from .painter import Painter
from .strokes import Strokes

ROWS = 256  # The height of the finder's examples
NO_CARD = -1


class Lane(NamedTuple):
    """For each step, `truth` has whether a card starts near it, and how far off its edges are."""

    pixels: Floats
    truth: Floats


class Strip(NamedTuple):
    pixels: Floats
    card: int


class _Shown(NamedTuple):
    card: int
    top: int
    end: int


def examples(rng: random.Random, art: Art, stage: int) -> tuple[Lane, list[Strip]]:
    """Stage 1 adds small print and close-ups, stage 2 drops the close-ups that miss the rank, and
    stage 3 adds square lettering.
    """
    is_small = stage > 0 and rng.random() < 0.36
    painter = _small_print(rng, art) if is_small else Painter(rng, art, rng.randint(56, 112))
    is_close = stage > 0 and rng.random() < (0.6 if is_small else 0.04)
    is_close &= stage < 2 or painter.deck.has_rank_at_left
    if stage > 2 and isinstance(painter.deck, InventedDeck) and rng.random() < 0.22:
        painter.deck.strokes = Strokes(rng)
    width = painter.deck.width
    table = painter.table((2 * width, round(4.6 * width)))
    shown, others = _paint(painter, table, width // 2)
    if rng.random() < 0.7:  # The neighbours are copies, which is quick.
        pile = table.crop((width // 2, 0, width // 2 + width, table.height))
        pitch = round(width * rng.triangular(1, 1.3, 1))
        for side in rng.choice([(-1, 1), (-1, 1), (-1,), (1,)]):
            table.paste(pile, (width // 2 + side * pitch, rng.choice([0, 0, width // 5, -width])))
    table = painter.worn(table)
    scale = table.width / 2 / width
    shown = [_Shown(card, top * scale, end * scale) for card, top, end in shown if top >= 0]
    others = [y * scale for y in others if y >= 0]
    return _lane(rng, table, shown), _strips(rng, table, shown, others, CLOSE_UP if is_close else 1)


def _small_print(rng: random.Random, art: Art) -> Painter:
    while True:
        painter = Painter(rng, art, rng.randint(70, 128))
        deck = painter.deck
        if deck.least < 0.21:
            painter.step = max(0.18, deck.least + rng.triangular(0, 0.25, 0.03)) * deck.width
            return painter


def _paint(painter: Painter, table: Image.Image, x: int) -> tuple[list[_Shown], list[int]]:
    """Return the cards that were painted, and the tops of things that might be taken for cards."""
    rng, deck = painter.rng, painter.deck
    shown: list[_Shown] = []
    others = []
    y = round(deck.width * rng.uniform(*rng.choice([(0, 0.6)] * 4 + [(-1.3, -0.2)])))
    kinds = {"pile": 60, "card": 12, "place": 18, "controls": 12, "felt": 3, "backs": 2}
    while y < table.height - 0.7 * deck.width:
        kind = rng.choices(list(kinds), list(kinds.values()))[0]
        end = y + deck.height
        if kind == "pile":
            step = max(
                0.17 * deck.width, deck.least * deck.width, painter.step * rng.uniform(0.9, 1)
            )
            steps = [step] * rng.randint(1, 12)
            if rng.random() < 0.15:  # Some apps squeeze only the cards that cannot move.
                tight = rng.randrange(len(steps))
                steps[tight:] = [step * rng.uniform(1.1, 1.7)] * (len(steps) - tight)
            tops = [round(top) for top in np.cumsum([y, *steps]) if top < table.height - step / 2]
            cards = [rng.randrange(52) for _ in tops]
            if rng.random() < 0.2:
                painter.place(table, x, y, rng)
            painter.pile(table, x, tops, cards)
            end = tops[-1] + deck.height
            shown += map(_Shown, cards, tops, [*tops[1:], end])
            others.append(tops[-1] + round(deck.height * rng.uniform(0.25, 0.95)))
            kinds["pile"] = 5
        elif kind == "card":
            card = rng.randrange(52)
            if rng.random() < 0.4:
                painter.place(table, x + rng.randint(-3, 3), y + rng.randint(-4, 3), rng)
            if rng.random() < 0.15:
                painter.faded(table, x, y, card, rng.uniform(0.45, 0.8))
            else:
                painter.pile(table, x, [y], [card])
            shown.append(_Shown(card, y, end))
        elif kind == "place":
            painter.place(table, x, y, rng)
            if rng.random() < 0.1:
                painter.faded(table, x, y, rng.randrange(4), rng.uniform(0.1, 0.3))
            others.append(y)
        elif kind == "backs":
            colour, step = any_colour(rng), round(deck.width * rng.uniform(0.08, 0.3))
            tops = [y + at * step for at in range(rng.randint(1, 5))]
            for top in tops:
                painter.back(table, x, top, colour)
            others.append(y)
            end = tops[-1] + (deck.height if rng.random() < 0.5 else 0)
        else:
            end = y + round(deck.width * rng.uniform(0.3, 1.2))
            if kind == "controls":
                painter.controls(table, y, end)
                others.append(y)
        y = end + round(deck.width * rng.triangular(0.04, 0.7, 0.1))
    return shown, others


def _cut(table: Image.Image, left: float, right: float, rows: int) -> tuple[Floats, float]:
    """Return a lane, and its scale. The edges are in card widths from the card's left edge."""
    width = table.width / 2
    scale = (right - left) * width / CARD
    start = (0.5 + left) * width - MARGIN * scale
    rows = min(rows, int(table.height / scale))
    box = max(0, start), 0, min(table.width, start + lanes.WIDTH * scale), rows * scale
    lane = table.resize((lanes.WIDTH, rows), Image.Resampling.BILINEAR, box)
    return np.asarray(lane, np.float32), scale


def _lane(rng: random.Random, table: Image.Image, shown: list[_Shown]) -> Lane:
    spread = rng.choice([0.02, 0.06, 0.14])
    left, right = rng.uniform(-spread, spread), 1 + rng.uniform(-spread, spread)
    if rng.random() < 0.08:  # A lane that is far off must show no cards.
        shift = rng.uniform(0.3, 0.43)
        wrong = [(shift, 1 + shift), (-shift, 1 - shift), (0, shift + 0.2), (0.8 - shift, 1)]
        (left, right), shown = rng.choice([*wrong, (shift / 1.5, 1 - shift / 1.5)]), []
    lane, scale = _cut(table, left, right, ROWS)
    lane = np.pad(lane, ((0, ROWS - len(lane)), (0, 0), (0, 0)), "edge")
    truth = np.zeros((ROWS // STEP, 4), np.float32)
    centres = np.arange(len(truth)) + 0.5
    for _, top, _ in shown:
        offsets = top / scale / STEP - centres
        near = np.abs(offsets) < 1
        truth[near] = 1, 0, -10 * left / (right - left), 10 * (1 - right) / (right - left)
        truth[near, 1] = offsets[near]
    return Lane(lanes.finder_input(lane), truth)


def _strips(
    rng: random.Random, table: Image.Image, shown: list[_Shown], others: list[float], part: float
) -> list[Strip]:
    lane, scale = _cut(table, rng.gauss(0, 0.018), rng.gauss(part, 0.018), 1000)
    strips = []
    for card, top, end in shown:
        top, end = top / scale + rng.gauss(0, 0.9 / part), end / scale + rng.gauss(0, 0.8 / part)
        if min(end, top + 32) <= len(lane):
            strips.append(Strip(lanes.namer_input(lane, top, end), card))
    for top in others:
        end = min([other.top for other in shown if other.top > top], default=table.height) / scale
        if rng.random() < 0.4 and top / scale + 12 < min(end, len(lane)):
            strips.append(Strip(lanes.namer_input(lane, top / scale, end), NO_CARD))
    return strips
