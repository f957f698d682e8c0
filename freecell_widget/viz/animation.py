"""A line as an animated GIF."""

import io
from collections.abc import Iterator
from functools import cache

import resvg_py
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from ..analysis.commentary import comment
from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.line import Line
from ..model.rules import HOME
from .cards import HEIGHT, WIDTH
from .display import FELT, card_spots, card_svg, document, empty_table

ZOOM = 0.62
CAPTION = 70
MAX_MOVES = 400
GLIDE = (0.2, 0.55, 0.85)
GLIDE_MS, PAUSE_MS, HOME_PAUSE_MS, END_MS = 40, 900, 120, 2_500


def gif(line: Line) -> bytes:
    """The moves, each gliding after a sentence on it."""
    if len(line.moves) > MAX_MOVES:
        raise ValueError(
            f"A GIF holds at most {MAX_MOVES} moves, and this line has {len(line.moves):,}."
        )
    longest = max(len(column) for board in line.boards for column in board.columns)
    width, height, slots = empty_table(line.start.rules, longest)
    table = _raster(document(width, height + CAPTION, slots, label=""), FELT).convert("RGB")
    font = ImageFont.truetype(findfont("DejaVu Sans"), 24 * ZOOM)

    def frame(before: Board, after: Board, part: float, caption: str) -> Image.Image:
        image, start, end = table.copy(), card_spots(before), card_spots(after)
        for card in sorted(end, key=lambda card: start[card] != end[card]):
            x, y = (
                round(ZOOM * (a + (b - a) * part))
                for a, b in zip(start[card], end[card], strict=True)
            )
            image.paste(_face(card), (x, y), _face(card))
        middle = image.width / 2, ZOOM * (height + CAPTION / 3)
        ImageDraw.Draw(image).text(middle, caption, "white", font, "mm")
        return image

    def frames() -> Iterator[tuple[Image.Image, int]]:
        for before, move, after in zip(line.boards, line.moves, line.boards[1:], strict=False):
            caption = comment(before, move)
            yield (
                frame(before, before, 0, caption),
                HOME_PAUSE_MS if move.target == HOME else PAUSE_MS,
            )
            yield from ((frame(before, after, part, caption), GLIDE_MS) for part in GLIDE)
        yield frame(line.end, line.end, 0, "Won." if line.end.is_won else ""), END_MS

    # One palette for all frames, so that the file need hold only what changes.
    sample = frame(line.start, line.start, 0, "A caption, for the greys of its edges")
    for index, card in enumerate(DECK[-12:]):
        sample.paste(_face(card), (index % 6 * 64, index // 6 * 90), _face(card))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    images, pauses = zip(
        *((im.quantize(palette=palette, dither=Image.Dither.NONE), ms) for im, ms in frames()),
        strict=True,
    )
    data = io.BytesIO()
    images[0].save(
        data,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=list(pauses),
        loop=0,
        optimize=False,
    )
    return data.getvalue()


@cache
def _face(card: Card) -> Image.Image:
    return _raster(
        document(WIDTH + 2, HEIGHT + 2, card_svg(1, 1, card), label="", felt=False), None
    )


def _raster(svg: str, background: str | None) -> Image.Image:
    width = round(ZOOM * int(svg.split('viewBox="0 0 ')[1].split()[0]))
    png = resvg_py.svg_to_bytes(svg, background=background, width=width, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")
