"""This module brings a folder up to date.

Each step renames, replaces or removes one file, and nothing is removed before its successor is
there. So a run that is cut short loses nothing, and the next one finishes its work.
"""

import json
import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..formats.files import folder_lock, write_file
from ..model.errors import FreeCellError
from .earlier import OLD_NAMES
from .ledger import LEDGER, Ledger
from .versions import Version, cells_of, digest, version_of

CHECKPOINTS = ".ipynb_checkpoints"
RENAMED = "The tour's notebooks have new names, which say who each is for."


def place_tour(folder: Path) -> tuple[Path, list[str]]:
    """Bring a folder up to date. Return its first notebook, and sentences on what has changed."""
    folder.mkdir(parents=True, exist_ok=True)
    folder = folder.resolve()
    failures = []
    with folder_lock(folder / LEDGER):
        ledger = Ledger(folder)
        files = [_File(source, folder, ledger.given(source.name)) for source in _sources()]
        for file in files:
            try:
                file.update()
                ledger.note(file.path.name, file.version)
            except (OSError, FreeCellError) as error:
                failures.append(f"{file.path.name} could not be brought up to date. {error}")
        ledger.save()
    if (first := files[0].to_open()) is None:
        raise FreeCellError(failures[0])
    news = [RENAMED] if any(file.is_renamed for file in files) else []
    # In a folder that is read-only, every file fails alike.
    return first, news + [sentence for file in files for sentence in file.news] + failures[:1]


def _sources() -> list[Path]:
    package = Path(__file__).parents[1]
    # In a checkout the notebooks lie beside the package.
    holder = package if (package / "notebooks").is_dir() else package.parent
    kinds = ("ipynb", "study", "toml")
    return [path for kind in kinds for path in sorted(holder.glob(f"notebooks/*.{kind}"))]


class _File:
    """This is one file of the tour, with its copies in a folder under any of their names."""

    def __init__(self, source: Path, folder: Path, given: list[Version]) -> None:
        self.data, self.path, self.given = source.read_bytes(), folder / source.name, given
        self.version = version_of(self.data)
        self.old_path = folder / OLD_NAMES[source.name] if source.name in OLD_NAMES else None
        self.news: list[str] = []
        self.is_renamed = False
        self.beside: Path | None = None

    def update(self) -> None:
        unedited = []
        for old in _copies(self.old_path):
            if self._is_unedited(old):
                unedited.append(old)
            else:
                self._rename_edited(old)
        copies = _copies(self.path)
        current = [path for path in copies if version_of(path.read_bytes()) == self.version]
        stale = unedited + [p for p in copies if p not in current and self._is_unedited(p)]
        for path in stale:
            self._set_aside(path)

        target = self.path
        if self.path in stale or not os.path.lexists(self.path):
            if current:
                _move(current[0], target)
            else:
                write_file(target, self.data)
        elif not current and (reason := self._why_beside(copies, stale)):
            reusable = (path for path in stale if path in copies)
            target = next(reusable, None) or _free_name(self.path, "new")
            write_file(target, self.data)
            self.beside = target
            self.news.append(f"{reason}, so its new version is {target.name}.")
        for path in stale:
            if path != target:
                _move_checkpoint(path, self.path)
                path.unlink()
                self.is_renamed |= path in unedited

    def to_open(self) -> Path | None:
        """Return the best copy to open. A folder that is read-only may have only an old one."""
        copies = [self.beside] if self.beside else _copies(self.path) + _copies(self.old_path)
        return min(copies, key=self._is_damaged, default=None)

    def _is_unedited(self, path: Path) -> bool:
        data = path.read_bytes()
        known = {version.cells for version in (*self.given, self.version)}
        return not known.isdisjoint([version_of(data).cells, digest(data)])

    def _is_damaged(self, path: Path) -> bool:
        try:
            return path.suffix == ".ipynb" and cells_of(path.read_bytes()) is None
        except OSError:
            return True

    def _rename_edited(self, old: Path) -> None:
        new = _free_name(self.path, "mine") if os.path.lexists(self.path) else self.path
        _mend_links(old)
        _move(old, new)
        self.is_renamed = True
        self.news.append(f"Your own {old.name} is now {new.name}.")

    def _why_beside(self, copies: list[Path], stale: list[Path]) -> str | None:
        """Say why our version belongs beside the user's own, if it does."""
        if all(map(self._is_damaged, copies)):
            return f"{self.path.name} cannot be read"
        is_changed = not self.given or self.given[-1].content != self.version.content
        if is_changed or any(path not in (self.path, self.old_path) for path in stale):
            return f"You have changed {self.path.name}"
        return None

    def _set_aside(self, path: Path) -> None:
        """Keep what a run left in a copy that is about to go. Its checkpoint may have edits."""
        data = path.read_bytes()
        cells = json.loads(data)["cells"] if cells_of(data) else []
        if any(cell.get("outputs") or cell.get("metadata") for cell in cells):
            kept = path.parent / CHECKPOINTS / f"{path.stem}-replaced{path.suffix}"
            kept.parent.mkdir(exist_ok=True)
            write_file(kept, data)
        if (checkpoint := _checkpoint(path)).is_file() and self._is_unedited(checkpoint):
            checkpoint.unlink()  # Reverting to it would bring the old version back.


def _copies(path: Path | None) -> list[Path]:
    """Return a file, if it is there, and then the new versions that were put beside it."""
    if path is None:
        return []
    name = re.compile(rf"{re.escape(path.stem)}(-new\d*)?{re.escape(path.suffix)}")
    found = [other for other in path.parent.iterdir() if name.fullmatch(other.name)]
    return sorted(filter(Path.is_file, found), key=lambda other: (len(other.name), other.name))


def _mend_links(path: Path) -> None:
    """Point a notebook's links at the tour's present names, and change no other byte."""
    mended = data = path.read_bytes()
    for new, old in OLD_NAMES.items():
        mended = mended.replace(f"]({old}".encode(), f"]({new}".encode())
    if mended != data:
        with suppress(FreeCellError):  # A notebook that is read-only is still renamed.
            write_file(path, mended)


def _free_name(path: Path, word: str) -> Path:
    names = (f"{path.stem}-{word}{n if n > 1 else ''}{path.suffix}" for n in count(1))
    return next(other for other in map(path.with_name, names) if not os.path.lexists(other))


def _checkpoint(path: Path) -> Path:
    return path.parent / CHECKPOINTS / f"{path.stem}-checkpoint{path.suffix}"


def _move_checkpoint(old: Path, new: Path) -> None:
    if _checkpoint(old).is_file() and not _checkpoint(new).exists():
        _checkpoint(old).rename(_checkpoint(new))


def _move(old: Path, new: Path) -> None:
    _move_checkpoint(old, new)
    old.replace(new)
