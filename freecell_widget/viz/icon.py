"""This module draws the icon that a published site has on a home screen."""

import io

from .cards import COLOURS, PAPER

FELT = "#14704a"
_SIDE = 1024  # The icon is drawn this large, and then made smaller.


def app_icon(size: int) -> bytes:
    """Return a PNG of a fan of cards. It keeps to the middle, since phones cut the corners off."""
    from PIL import Image, ImageDraw

    icon = Image.new("RGB", (_SIDE, _SIDE), FELT)
    card = Image.new("RGBA", icon.size)
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((332, 262, 692, 762), 40, PAPER, FELT, 10)
    for angle in (20, -20, 0):
        if angle == 0:
            pen.polygon([(512, 362), (617, 512), (512, 662), (407, 512)], COLOURS["D"])
        turned = card.rotate(angle, Image.Resampling.BICUBIC, center=(512, 880))
        icon.paste(turned, mask=turned)
    file = io.BytesIO()
    icon.resize((size, size), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()
