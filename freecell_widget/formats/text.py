"""This module reads users' text in any encoding as plain lines, and writes their files safely."""

import math
import os
import re
import unicodedata
from pathlib import Path

from ..model.arguments import shown
from ..model.errors import FreeCellError

Source = str | bytes | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # The last fits any bytes.
_WITH_ZEROS = [*_ENCODINGS, "utf_16_le", "utf_16_be"]
_FILE_NAME = re.compile(r"[^\n<]*(?:[/\\][^\s/\\]+|\.[A-Za-z]\w{1,7})")
_INVISIBLE = dict.fromkeys([0xAD, 0x1A, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_QUOTES = dict.fromkeys([0x2018, 0x2019, 0x201C, 0x201D], '"')
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[mK]")
_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre|tt|b|i|color)\b[^][]{0,40}\]|</?[a-z][^<>]{0,80}>", re.I
)


def text_of(source: Source, limit: int, error: type[FreeCellError] = FreeCellError) -> str:
    """Return the text itself, or that of the file that it names.

    More than `limit` characters are refused.
    """
    if path := file_named(source):
        source = read_file(path, limit, error)
    if not isinstance(source, str | bytes):
        raise error(f"Expected text or a path, not {shown(source)}.")
    refuse_pickle(source, error)
    text = source if isinstance(source, str) else _decode(source[: most_bytes(limit)])
    check_size(text, limit, error)
    return text


def file_named(source: Source) -> os.PathLike[str] | None:
    """Return the path that a source is, or None if it is content."""
    if isinstance(source, str) and len(source) < 1_000:
        is_file = os.path.isfile(os.path.expanduser(source))  # noqa: PTH111, PTH113  (never raise)
        if is_file or (_FILE_NAME.fullmatch(source) and len(source.split()) < 4):
            return Path(source)
    return source if isinstance(source, os.PathLike) else None


def most_bytes(limit: int) -> int:
    """Return how many bytes show that a text has more than `limit` characters, in any encoding."""
    return 4 * (limit + 2)


def read_file(
    path: str | os.PathLike[str], limit: int, error: type[FreeCellError] = FreeCellError
) -> bytes:
    """Return the file's bytes, but no more than show that it is too long."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(most_bytes(limit))
    except (OSError, RuntimeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot read the file {os.fspath(path)!r}: {cause}.") from None


def check_size(text: str, limit: int, error: type[FreeCellError] = FreeCellError) -> None:
    if len(text) > limit:
        raise error(f"The text is too long: the limit is {limit:,} characters.")


def refuse_pickle(content: str | bytes, error: type[FreeCellError]) -> None:
    start = content[:20] if isinstance(content, str) else content[:20].decode("latin-1")
    if re.search(r"[\0\7]PySolFC", start):  # A pickle writes the word's length before it.
        raise error(
            "This is a PySolFC save. It is a pickle, which could run any code, so it is not "
            "opened. Load it in PySolFC, choose File, Export current layout, and read that file."
        )


def encodable(text: str) -> str:
    """Return a text with "?" for each half of a character, which no file can hold."""
    return text.encode(errors="replace").decode()


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # A page starts without it.

    allowed = _WITH_ZEROS if 0 in data else _ENCODINGS
    found = from_bytes(data, threshold=math.inf, cp_isolation=allowed, preemptive_behaviour=False)
    # The library puts first what is spelt best, and so would misread UTF-8 as short as "{eü♠}".
    return str(min(found, key=lambda match: 0 if 0 in data else allowed.index(match.encoding)))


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
            import html  # Every page would otherwise compile its tables at the start.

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
