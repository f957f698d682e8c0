"""A view decodes a picture itself, since a page has no Pillow, and sends its pixels."""

import base64
import zlib
from collections.abc import Callable

from ...model.errors import FreeCellError
from ...screenshots import MAX_BYTES, MAX_PIXELS, read_pixels
from .draft import Draft
from .frames import PictureLimits
from .intents import ReadPicture

# Jupyter drops a message of over 10 MiB.
LIMITS: PictureLimits = {
    "fileBytes": MAX_BYTES,
    "filePixels": MAX_PIXELS,
    "pixels": 8_000_000,
    "characters": 8_000_000,
}


def reader_of(picture: ReadPicture) -> Callable[[], Draft]:
    """Check a picture, and return the long work of reading it."""
    import numpy as np

    rgb = np.frombuffer(_pixels_of(picture), np.uint8).reshape(picture.height, picture.width, 3)
    name = picture.name[:40]
    return lambda: Draft.of_reading(read_pixels(rgb), name)


def _pixels_of(picture: ReadPicture) -> bytes:
    """Return three bytes for each pixel, row by row."""
    size = picture.width * picture.height
    if size > LIMITS["pixels"] or len(picture.pixels) > LIMITS["characters"]:
        raise FreeCellError("The picture is too large to be sent.")
    try:
        if min(picture.width, picture.height) > 0:
            data = zlib.decompressobj().decompress(base64.b64decode(picture.pixels), 3 * size + 1)
            if len(data) == 3 * size:
                return data
    except (ValueError, zlib.error):
        pass
    raise FreeCellError("The picture did not arrive whole.")
