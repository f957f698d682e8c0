"""This module reads users' text in any encoding as plain lines, and writes their files safely."""

import codecs
import html
import os
import re
import unicodedata
from pathlib import Path

from ..model.arguments import shown
from ..model.errors import FreeCellError

Source = str | bytes | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FILE_NAME = re.compile(r"[^\n<]*(?:[/\\][^\s/\\]+|\.[A-Za-z]\w{1,7})")
_INVISIBLE = dict.fromkeys([0xAD, 0x1A, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_QUOTES = dict.fromkeys([0x2018, 0x2019, 0x201C, 0x201D], '"')
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[mK]")
_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre|tt|b|i|color)\b[^][]{0,40}\]|</?[a-z][^<>]{0,80}>", re.I
)


def text_of(source: Source, limit: int, error: type[FreeCellError]) -> str:
    """Return the text itself, or that of the file that it names.

    More than `limit` characters are refused.
    """
    if isinstance(source, str) and len(source) < 1_000:
        is_file = os.path.isfile(os.path.expanduser(source))  # noqa: PTH111, PTH113  (never raise)
        if is_file or (_FILE_NAME.fullmatch(source) and len(source.split()) < 4):
            source = Path(source)
    if isinstance(source, os.PathLike):
        source = read_file(source, limit, error)
    if not isinstance(source, str | bytes):
        raise error(f"Expected text or a path, not {shown(source)}.")
    text = source if isinstance(source, str) else _decode(source[: most_bytes(limit)])
    check_size(text, limit, error)
    return text


def most_bytes(limit: int) -> int:
    """Return how many bytes show that a text has more than `limit` characters, in any encoding."""
    return 4 * (limit + 2)


def read_file(path: str | os.PathLike[str], limit: int, error: type[FreeCellError]) -> bytes:
    """Return the file's bytes, but no more than show that it is too long."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(most_bytes(limit))
    except (OSError, RuntimeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot read the file {os.fspath(path)!r}: {cause}.") from None


def check_size(text: str, limit: int, error: type[FreeCellError]) -> None:
    if len(text) > limit:
        raise error(f"The text is too long: the limit is {limit:,} characters.")


def _decode(data: bytes) -> str:
    """Return text from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(encoding or "cp1252", "replace")


def plain_lines(text: str) -> list[tuple[int, str]]:
    """Return numbered lines, without what editors, mail and forums add.

    Comment lines are left out.
    """
    text = re.sub(r"\r+\n", "\n", text) if "\r\r\r" not in text else text
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line:
            lines.append((number, line))
            continue
        if not line.isascii() or "&" in line or "\x1a" in line:
            line = html.unescape(line) if not re.search(r"&#\d{8}", line) else line
            line = unicodedata.normalize("NFKC", line).translate(_INVISIBLE | _DASHES | _QUOTES)
        line = _COLOUR_CODE.sub("", line)
        kept = _MARKUP.sub("", line.partition("#")[0].partition("//")[0]).rstrip()
        quoting = kept[: len(kept) - len(kept.lstrip(" >"))].rfind(">") + 1
        kept = kept[quoting:]
        is_fence = kept.lstrip().startswith(("```", "~~~"))
        if not is_fence and (kept or not line.strip(" \t>")):
            lines.append((number, kept))
    return lines
