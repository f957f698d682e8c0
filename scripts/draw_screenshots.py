"""Draw whole screenshots with the fonts and decks that training leaves out.

    python scripts/draw_screenshots.py OUTPUT [--count N] [--folder FOLDER]

The folder is the one that scripts/train_reader.py has filled. Each picture gets an .expected file
for benchmarks/screenshots.py. That file is empty if the picture shows no whole game of FreeCell.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

from PIL import Image
from reader_training.art import Art
from reader_training.decks import any_colour
from reader_training.painter import Painter

import freecell_widget as fc

KINDS = ["game"] * 7 + ["cut", "other", "blank"]


class Scene:
    """A Scene is a table with room for some columns, and for eight places above or beside them."""

    def __init__(self, painter: Painter, columns: int, longest: int) -> None:
        rng, width, height = painter.rng, painter.deck.width, painter.deck.height
        self.painter = painter
        pitch = width * rng.choice([1.02, 1.05, 1.1, 1.15, 1.25, 1.5])
        form = rng.choices(["row", "wide row", "two rows", "sides"], [55, 30, 5, 10])[0]
        side = {"wide row": 0.5, "sides": 1.3}.get(form, 0) * pitch
        left = side + width * rng.choice([0.03, 0.1, 0.5, 4])
        bar, row = round(width * rng.uniform(0.1, 2)), height + round(width * rng.uniform(0.1, 0.5))
        self.top = bar + row * {"two rows": 2, "sides": 0}.get(form, 1)
        self.xs = [round(left + at * pitch) for at in range(columns)]
        groups = [
            [(self.xs[0] - side + at * pitch, bar) for at in range(4)],
            [
                (self.xs[-1] + side - at * pitch, bar + row * (form == "two rows"))
                for at in range(4)
            ],
        ]
        if form == "sides":
            groups = [[(g[0][0], bar + at * row) for at in range(4)] for g in groups]
        rng.shuffle(groups)
        self.cells, self.homes = ([(round(x), y) for x, y in sorted(g)] for g in groups)
        self.room = painter.step * rng.choice([8, 12, 20])
        depth = max(self._step(longest) * longest + height, 4 * row * (form == "sides"))
        bottom = round(self.top + depth)
        size = round(self.xs[-1] + width + left), bottom + round(width * rng.uniform(0, 5))
        self.table = painter.table(size)
        painter.controls(self.table, 0, bar - 4)
        painter.controls(self.table, max(bottom, size[1] - width), size[1])
        self.look = rng.random()

    def _step(self, cards: int) -> float:
        deck = self.painter.deck
        least = max(0.17, deck.least) * deck.width
        return max(least, min(self.painter.step, self.room / max(1, cards)))

    def pile(self, x: int, y: int, cards: Sequence[int], hidden: int = 0) -> int:
        """Draw a pile, and return the top of its last card."""
        tops = [round(y + at * self._step(len(cards))) for at in range(len(cards))]
        self.painter.place(self.table, x, y, random.Random(self.look))
        colour = any_colour(random.Random(self.look))
        for top in tops[:hidden]:
            self.painter.back(self.table, x, top, colour)
        self.painter.pile(self.table, x, tops[hidden:], cards[hidden:])
        return max(tops, default=y)


def game(painter: Painter, board: fc.Board, *, is_cut: bool) -> Image.Image:
    scene = Scene(painter, len(board.columns), max(map(len, board.columns)))
    tops = [4 * (rank - 1) + suit if rank else None for suit, rank in enumerate(board.foundations)]
    painter.rng.shuffle(tops)
    for (x, y), card in zip(scene.cells + scene.homes, [*board.cells[:4], *tops], strict=False):
        scene.pile(x, y, [] if card is None else [card])
    ends = [
        scene.pile(x, scene.top, cards) for x, cards in zip(scene.xs, board.columns, strict=True)
    ]
    box = [0, 0, *scene.table.size]
    if is_cut:
        used = [x for x, cards in zip(scene.xs, board.columns, strict=True) if cards]
        cuts = [used[0] + painter.deck.width, scene.top + painter.deck.height, used[-1], max(ends)]
        side = painter.rng.randrange(4)
        box[side] = cuts[side]
    return scene.table.crop(box)


def other_game(painter: Painter) -> Image.Image:
    """Draw Klondike, Yukon, Spider, Forty Thieves or Seahaven Towers."""
    rng = painter.rng
    sizes, decks, shown = rng.choice(
        [
            (range(1, 8), 1, 1),
            ([1, *range(6, 12)], 1, 5),
            ([6] * 4 + [5] * 6, 2, 1),
            ([4] * 10, 2, 4),
            ([5] * 10, 1, 5),
        ]
    )
    cards = rng.sample(list(range(52)) * decks, 52 * decks)
    scene = Scene(painter, len(sizes), max(sizes))
    for x, size in zip(scene.xs, sizes, strict=True):
        scene.pile(x, scene.top, [cards.pop() for _ in range(size)], max(0, size - shown))
    for at, (x, y) in enumerate(scene.cells + scene.homes):
        scene.pile(x, y, cards[at : at + 1] if at < 2 else [])
    return scene.table


def no_game(painter: Painter) -> Image.Image:
    scene = Scene(painter, 8, 7)
    for top in range(0, scene.table.height, painter.deck.width):
        painter.controls(scene.table, top, top + painter.deck.width)
    return scene.table


def position(rng: random.Random) -> fc.Board:
    """Return a fresh deal, with or without a Microsoft number, or a later position."""
    board = fc.deal(rng.choice([rng.randint(1, 10**6), 2**32 + rng.randint(1, 10**6)]))
    solution = fc.solve(board, goal="fast").solution
    if solution is None or rng.random() < 0.35:
        return board
    return solution.boards[int(len(solution.moves) * rng.triangular(0, 0.85, 0))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--folder", type=Path, default=Path(__file__).parents[1] / ".scratch/reader"
    )
    args = parser.parse_args()
    art = Art(args.folder, unseen=True)
    args.output.mkdir(parents=True, exist_ok=True)
    for number in range(args.seed, args.seed + args.count):
        rng, kind = random.Random(f"screenshot {number}"), KINDS[number % len(KINDS)]
        painter, board = Painter(rng, art, rng.randint(60, 130)), position(rng)
        if kind in ("game", "cut"):
            picture = game(painter, board, is_cut=kind == "cut")
        else:
            picture = other_game(painter) if kind == "other" else no_game(painter)
        path = args.output / f"{kind}-{number:04}.png"
        painter.worn(picture).save(path, compress_level=1)
        path.with_suffix(".expected").write_text(f"{board}\n" if kind == "game" else "")


if __name__ == "__main__":
    main()
