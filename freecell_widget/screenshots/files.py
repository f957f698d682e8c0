"""This module tells a picture from a text, and decodes it within limits."""

from __future__ import annotations

import io
import os
import re
import warnings
from typing import TYPE_CHECKING

from ..formats.text import read_file
from ..model.arguments import shown
from ..model.errors import InvalidBoardError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 50_000_000
MAX_PIXELS = 40_000_000  # An 8K screen has 33 million.

_FORMATS = ("PNG", "JPEG", "WEBP")
# The last four are not read, but must be refused as pictures and not as texts.
_SIGNATURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|\0...ftyp",
    re.DOTALL,
)


def is_picture(data: bytes) -> bool:
    """Return whether these are the first bytes of a picture. Twelve are enough."""
    return _SIGNATURE.match(data) is not None


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large()


def _too_large() -> InvalidBoardError:
    return InvalidBoardError(
        f"The picture is too large: the limit is {MAX_PIXELS // 10**6} million pixels "
        f"and {MAX_BYTES // 10**6} MB."
    )


def decoded(source: str | os.PathLike[str] | bytes | Image) -> Image:
    """Return a picture in RGB, the right way up."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if isinstance(source, str | os.PathLike):
        source = read_file(source, MAX_BYTES // 4, InvalidBoardError)  # It counts characters.
    if not isinstance(source, bytes | bytearray | Image.Image):
        raise InvalidBoardError(f"Expected a path, bytes or a Pillow image, not {shown(source)}.")
    if not isinstance(source, Image.Image) and len(source) > MAX_BYTES:
        raise _too_large()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of odd EXIF, and of sizes past ours.
            if not isinstance(source, Image.Image):
                source = Image.open(io.BytesIO(source), formats=_FORMATS)
            check_pixels(*source.size)
            return _opaque(ImageOps.exif_transpose(source))
    except InvalidBoardError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise InvalidBoardError("This is not a PNG, JPEG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InvalidBoardError(f"The picture is damaged: {error}.") from None


def _opaque(image: Image) -> Image:
    from PIL import Image

    if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey, and not scale them.
        image = image.point(lambda value: value / 257)
    if not image.has_transparency_data:
        return image.convert("RGB")
    # Both white and dark cards show against grey.
    under = Image.new("RGBA", image.size, "grey")
    return Image.alpha_composite(under, image.convert("RGBA")).convert("RGB")
