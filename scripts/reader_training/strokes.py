"""This module makes up the square lettering of classic card indexes, which the fonts lack."""

import math
import random

from PIL import Image, ImageDraw

from .art import CAPITAL

Point = tuple[float, float]  # From (0, 0) at a letter's top left to (1, 1)
Stroke = list[Point]


class Strokes:
    """Strokes is an alphabet of the 13 ranks, with random proportions."""

    def __init__(self, rng: random.Random) -> None:
        between = rng.uniform
        self.aspect, self.weight = between(0.36, 0.62), between(0.09, 0.21)
        self.radius = between(0.08, 0.3)
        hook, waist, serif = between(0.08, 0.27), between(0.42, 0.52), rng.choice([0, 0.2, 0.3])
        bowl, tick, tail = waist - between(0, 0.1), hook * (serif > 0), between(0.9, 1.15)
        foot = [(1, 1), (0, 1), (0, 1 - hook)]
        six = [(1, hook * 0.8), (1, 0), (0, 0), (0, 1), (1, 1), (1, bowl), (0, bowl)]

        def ring(left: float, top: float, right: float, low: float) -> Stroke:
            start = (left + right) / 2, top
            return [start, (right, top), (right, low), (left, low), (left, top), start]

        def serifs(*places: Point) -> list[Stroke]:
            return [[(x - serif, y), (x + serif, y)] for x, y in places if serif]

        def straight(*points: Point) -> list[Stroke]:
            return [list(points[at : at + 2]) for at in range(len(points) - 1)]

        round_top = [[(0, hook), (0, 0), (1, 0), (1, waist), (0.4, waist)]]
        flat_top = straight((0, tick), (0, 0), (1, 0), (0.4, waist))
        slope, gap, inset = between(0, 0.2), between(0.45, 0.7), between(0, 0.08)
        self.letters: dict[str, list[Stroke]] = {
            "A": [
                *straight((0, 1), (0.6, 0), (1.2, 1)),
                [(0.2, 0.7), (1, 0.7)],
                *serifs((0, 1), (1.2, 1)),
            ],
            "2": [
                [(0, hook), (0, 0), (1, 0), (1, waist - slope / 2), (0, waist + slope), (0, 1)],
                *straight((0, 1), (1, 1), (1, 1 - tick)),
            ],
            "3": [*rng.choice([round_top, round_top, flat_top]), [(0.4, waist), (1, waist), *foot]],
            "4": straight((0.8, 1), (0.8, 0), (-0.1, 0.68), (1.1, 0.68)) + serifs((0.8, 1)),
            "5": [*straight((0.95, 0), (0, 0), (0, waist)), [(0, bowl), (1, bowl), *foot]],
            "6": [six],
            "7": straight((0, tick), (0, 0), (1, 0), (between(0.25, 0.5), 1)),
            "8": [ring(inset, 0, 1 - inset, waist), ring(0, waist, 1, 1)],
            "9": [[(1 - x, 1 - y) for x, y in six]],
            "10": [[(0, 0), (0, 1)], ring(gap, 0, gap + between(0.7, 1), 1)],
            "J": [[(0.9, 0), (0.9, 1), (0, 1), (0, 0.9 - hook)], *serifs((0.9, 0))],
            "Q": [ring(0, 0, 1, 1), [(between(0.2, 0.6), between(0.65, 0.85)), (1.25, tail)]],
            "K": [
                [(0, 0), (0, 1)],
                [(1, 0), (0, 0.62)],
                [(0.35, 0.42), (1, 1)],
                *serifs((0, 0), (0, 1), (1, 0), (1, 1)),
            ],
        }
        if serif and rng.random() < 0.5:
            self.letters["10"] += [[(-0.25, 0.05), (0, 0)], [(-0.25, 1), (0.25, 1)]]

    def lettering(self, rank: str) -> Image.Image:
        """Return a rank's mask, placed as `art.lettering` places it."""
        mask = Image.new("L", (3 * CAPITAL, CAPITAL * 7 // 4))
        draw, thick = ImageDraw.Draw(mask), round(self.weight * CAPITAL)
        for stroke in self.letters[rank]:
            points = [
                (CAPITAL * (0.6 + x * self.aspect), CAPITAL / 4 + thick / 2 + y * (CAPITAL - thick))
                for x, y in stroke
            ]
            ends = _towards(*points[:2], -thick / 3), _towards(*points[:-3:-1], -thick / 3)
            draw.line([ends[0], *self._bends(points), ends[1]], 255, thick, "curve")
        left, _, right, _ = mask.getbbox()
        return mask.crop((left, 0, right, mask.height))

    def _bends(self, points: Stroke) -> Stroke:
        found = []
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            start, end = (
                _towards(corner, other, min(self.radius * CAPITAL, math.dist(corner, other) / 2))
                for other in (before, after)
            )
            for t in (0, 0.33, 0.67, 1):
                parts = zip(start, corner, end, strict=True)
                x, y = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in parts)
                found.append((x, y))
        return found


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
