"""This package reads a position from a screenshot of any FreeCell app.

It loads NumPy, Pillow and its weights only when a picture is read.
"""

from .deals import microsoft_number
from .files import MAX_BYTES, MAX_PIXELS, is_picture
from .reader import read_board, read_pixels, read_screenshot
from .reading import Reading

__all__ = [
    "MAX_BYTES",
    "MAX_PIXELS",
    "Reading",
    "is_picture",
    "microsoft_number",
    "read_board",
    "read_pixels",
    "read_screenshot",
]
