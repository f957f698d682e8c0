"""A folder's ledger has the versions of each file that it has been given, the latest last."""

import json
from contextlib import suppress
from pathlib import Path

from ..formats.files import write_file
from ..model.errors import FreeCellError
from .earlier import OLD_NAMES, OLD_VERSIONS
from .versions import Version

LEDGER = ".freecell-tour.json"


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._path = folder / LEDGER
        try:
            self._entries = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            self._entries = {}
        self._as_read = dict(self._entries)

    def given(self, name: str) -> list[Version]:
        """Return the versions that the folder may have had, with the one that it got last last."""
        old_name = OLD_NAMES.get(name, name)
        old = OLD_VERSIONS.get(old_name, {})
        # The first release kept no ledger, so without an entry its version is the last.
        versions = list(reversed(old.values()))
        entry = self._entries.get(name, self._entries.get(old_name))
        if isinstance(entry, str):  # Ledgers once had only a digest of the bytes.
            versions.append(old.get(entry, Version(entry, entry)))
        else:
            with suppress(TypeError):
                versions += [Version(*map(str, pair)) for pair in entry]  # type: ignore[union-attr]
        return list(reversed(dict.fromkeys(reversed(versions))))

    def note(self, name: str, version: Version) -> None:
        earlier = [other for other in self.given(name) if other != version]
        self._entries[name] = [list(each) for each in (*earlier, version)]
        self._entries.pop(OLD_NAMES.get(name), None)

    def save(self) -> None:
        if self._entries != self._as_read:
            with suppress(FreeCellError):  # A folder that is read-only can still be opened.
                write_file(self._path, json.dumps(self._entries).encode())
