"""This module draws a line as an animated GIF."""

import io
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from ..advice.captions import captions
from ..advice.notes import MARKS, Note, fork_of
from ..advice.review import Review, remarks_in
from ..advice.wording import happening
from ..model.board import Board, title
from ..model.cards import DECK, Card
from ..model.english import wrapped
from ..model.errors import FreeCellError
from ..model.line import Line, turns
from ..model.rules import HOME
from .cards import HEIGHT, PAPER, WIDTH
from .colours import FELT, GOLD
from .picture import LIT, MARGIN, card_spots, card_svg, document, empty_table
from .snapshots import font_path, rasterise

ZOOM = 0.62
FONT_SIZE, LEADING = 24, 32
MAX_MOVES = 400
GLIDE = (0.2, 0.55, 0.85)
GLIDE_MS, PAUSE_MS, HOME_PAUSE_MS, END_MS, NOTE_MS = 40, 900, 120, 2_500, 7_000


class Shot(NamedTuple):
    """A shot shows a board and a caption for a while. Then the cards glide to `after`, if any."""

    board: Board
    text: str
    pause: int
    lit: Collection[Card] = ()
    after: Board | None = None


def script(line: Line, review: Review | None, unfolded: bool) -> list[Shot]:
    """Return a shot for each move and for the end. A review's also has the undone mistakes."""
    shown = line.expand() if unfolded else line
    plain = list(map(happening, shown.boards, shown.moves))
    texts = plain if review and unfolded else captions(shown, review)[1]
    shots = [
        [Shot(board, text, HOME_PAUSE_MS if move.target == HOME else PAUSE_MS, after=after)]
        for (board, move, after), text in zip(turns(shown), texts, strict=True)
    ]
    ending = review.summary if review else "Won." if line.end.is_won else ""
    shots.append([Shot(line.end, ending, NOTE_MS if review else END_MS)])

    def place(note: Note) -> list[Shot]:
        at = fork_of(note, line)
        return shots[Line(line.start, line.moves[:at]).step_count if unfolded else at]

    for note in remarks_in(review) if review else ():
        place(note)[-1] = _marked(place(note)[-1], note)
    for note in review.undone if review else ():
        before, after = note.line.boards[note.index : note.index + 2]
        taken_back = Shot(after, "That move was taken back.", END_MS)
        place(note)[-1:-1] = [_marked(Shot(before, "", 0, after=after), note), taken_back]
    return [shot for some in shots for shot in some]


def _marked(shot: Shot, note: Note) -> Shot:
    reason = note.mistake.reason if note.mistake else None
    text = f"{note.notation}{MARKS[note.kind]} {note.verdict} {reason or shot.text}"
    return shot._replace(text=text, pause=NOTE_MS, lit=reason.cards if reason else ())


def gif(line: Line, review: Review | None, unfolded: bool, four_colour: bool) -> bytes:
    """Return a GIF in which each move glides after a sentence on it, or a review's verdict."""
    count = line.step_count if unfolded else len(line.moves)
    if count > MAX_MOVES:
        raise FreeCellError(f"A GIF holds at most {MAX_MOVES} moves, and this line has {count:,}.")
    shots = script(line, review, unfolded)
    longest = max(len(column) for shot in shots for column in shot.board.columns)
    width, height, slots = empty_table(line.start.rules, longest)
    font = ImageFont.truetype(font_path(), FONT_SIZE * ZOOM)
    room = ZOOM * (width - 2 * MARGIN)
    rows = {shot.text: wrapped(shot.text.split(), room, font.getlength) for shot in shots}
    caption_height = LEADING * max(1, *map(len, rows.values())) + MARGIN
    heading = wrapped(title(line.start).split(), room, font.getlength)
    top = LEADING * len(heading) + MARGIN // 2
    slots = f'<g transform="translate(0 {top})">{slots}</g>'
    table = _raster(width, top + height + caption_height, slots, FELT).convert("RGB")

    def write(image: Image.Image, lines: list[str], y: int, colour: str) -> None:
        for row, text in enumerate(lines):
            middle = image.width / 2, ZOOM * (y + (row + 0.5) * LEADING)
            ImageDraw.Draw(image).text(middle, text, colour, font, "mm")

    write(table, heading, MARGIN // 2, GOLD)

    def frame(shot: Shot, part: float, caption: list[str]) -> Image.Image:
        image, start = table.copy(), card_spots(shot.board)
        end = card_spots(shot.after) if shot.after and part else start
        for card in sorted(end, key=lambda card: start[card] != end[card]):
            (x, y), (to_x, to_y) = start[card], end[card]
            x, y = (
                round(ZOOM * (x + (to_x - x) * part)),
                round(ZOOM * (top + y + (to_y - y) * part)),
            )
            face = _face(card, LIT if card in shot.lit else PAPER, four_colour)
            image.paste(face, (x, y), face)
        write(image, caption, top + height, "white")
        return image

    def frames() -> Iterator[tuple[Image.Image, int]]:
        for shot in shots:
            yield frame(shot, 0, rows[shot.text]), shot.pause
            for part in GLIDE if shot.after else ():
                yield frame(shot, part, rows[shot.text]), GLIDE_MS

    # One palette for all frames, so that the file need hold only what changes.
    sample = frame(
        Shot(line.start, "", 0, DECK[:24] if review else ()),
        0,
        ["A caption, for the greys of its edges"],
    )
    for index, card in enumerate(DECK[-12:]):
        face = _face(card, PAPER, four_colour)
        sample.paste(face, (index % 4 * 64, round(ZOOM * top) + index // 4 * 60), face)
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    images, pauses = [], []
    for image, pause in frames():
        images.append(image.quantize(palette=palette, dither=Image.Dither.NONE))
        pauses.append(pause)
    data, (first, *rest) = io.BytesIO(), images
    first.save(
        data, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0, optimize=False
    )
    return data.getvalue()


@cache
def _face(card: Card, paper: str, four_colour: bool) -> Image.Image:
    return _raster(WIDTH + 2, HEIGHT + 2, card_svg(1, 1, card, paper, four_colour), None)


def _raster(width: int, height: int, body: str, background: str | None) -> Image.Image:
    svg = document(width, height, body, label="", felt=False)
    return Image.open(io.BytesIO(rasterise(svg, round(ZOOM * width), background))).convert("RGBA")
