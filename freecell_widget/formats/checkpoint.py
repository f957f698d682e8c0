"""A checkpoint keeps a survey's finished rows on disk: a line of settings, a header, and CSV
that only grows.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ..model.errors import FreeCellError
from .files import write_failure
from .rules_text import stored_rules, write_rules

SIGNATURE = b"# freecell survey "
PLAYER = b"# player "  # Such a line names the simulated player of the rows below it.
VERSION = 3
MAX_LINE = 2_000
MISSING = -1

Row = tuple[int, ...]


class Checkpoint:
    """A checkpoint holds the rows of a survey with these settings and columns.

    With `player`, the last column has the wins of that simulated player. The wins of any other
    player stay in the file, and are read as MISSING.
    """

    def __init__(
        self, path: Path, settings: Mapping[str, object], columns: Sequence[str], player: str = ""
    ) -> None:
        self._path, self._settings, self._columns = path, settings, columns
        self._player, self._last_player = player.encode(), b""
        self._header = ",".join(columns).encode() + b"\n"
        opening = json.dumps({"version": VERSION, **settings}).encode()
        self._opening = SIGNATURE + opening + b"\n" + self._header

    def read(self) -> Iterator[Row]:
        """Yield the rows so far. Once they are read, the file is ready for more."""
        try:
            yield from self._read()
        except OSError as error:
            raise FreeCellError(
                f"Cannot use {self._path} as a checkpoint: {write_failure(self._path, error)}."
            ) from error

    def _read(self) -> Iterator[Row]:
        with self._path.open("a+b") as file:
            file.seek(0)
            start = file.read(len(self._opening))
            # The file is new, or was barely begun.
            if start != self._opening and self._opening.startswith(start):
                file.write(self._opening[len(start) :])
                return
            file.seek(0)
            self._check_settings(file.readline(MAX_LINE))
            if file.readline(MAX_LINE).rstrip() != self._header.rstrip():
                raise self._damaged(2)
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), b""), 3):
                # It was cut off while written.
                if not line.endswith(b"\n") and len(line) < MAX_LINE:
                    file.truncate(file.tell() - len(line))
                    return
                if line.startswith(PLAYER) and self._player:
                    self._last_player = line.removeprefix(PLAYER).strip()
                elif line.strip():
                    row = self._parse(line, number)
                    yield row if self._last_player == self._player else (*row[:-1], MISSING)

    def append(self, rows: list[Row]) -> None:
        with self._path.open("ab") as file:
            if self._last_player != self._player:
                file.write(PLAYER + self._player + b"\n")
                self._last_player = self._player
            file.write("".join(",".join(map(str, row)) + "\n" for row in rows).encode())

    def _check_settings(self, line: bytes) -> None:
        line = line.removeprefix(b"\xef\xbb\xbf")
        if not line.startswith(SIGNATURE):
            raise FreeCellError(f"{self._path} is not a survey checkpoint. It was left as it is.")
        try:
            saved = dict(json.loads(line.removeprefix(SIGNATURE)))
        except (ValueError, TypeError, RecursionError):
            raise self._damaged(1) from None
        if saved.get("version") not in range(1, VERSION + 1):
            raise FreeCellError(f"{self._path} is from a newer release. It was left as it is.")
        try:
            saved["rules"] = write_rules(stored_rules(saved.get("rules")))
        except FreeCellError:
            raise self._damaged(1) from None
        for name, value in self._settings.items():
            # A switch that the file does not name was off.
            if saved.setdefault(name, False) != value:
                raise FreeCellError(
                    f"{self._path} is from a survey with other settings: {name} was "
                    f"{saved.get(name)!r} and is now {value!r}. Use those, or another file."
                )

    def _parse(self, line: bytes, number: int) -> Row:
        try:
            row = tuple(map(int, line.split(b",")))
        except ValueError:
            raise self._damaged(number) from None
        fits = len(row) == len(self._columns) and MISSING <= min(row) <= max(row) < 2**63
        if not fits or not 0 <= row[1] <= 2:
            raise self._damaged(number)
        return row

    def _damaged(self, number: int) -> FreeCellError:
        return FreeCellError(f"Line {number} of the checkpoint {self._path} is damaged.")
