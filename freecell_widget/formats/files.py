"""This module finds users' files, and writes them safely."""

import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..model.arguments import shown
from ..model.errors import FreeCellError
from .kinds import kind_of

WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def checked_path(path: object) -> Path:
    """Return a user's path, with "~" standing for their home folder."""
    if not isinstance(path, str | os.PathLike):
        raise FreeCellError(f"Expected the path of a file, not {shown(path)}.")
    if isinstance(path, str) and not path.strip():
        raise FreeCellError("The name of the file or folder is empty.")
    try:
        if b"\0" not in os.fsencode(path):
            return Path(path).expanduser()
    except UnicodeEncodeError:
        pass
    except RuntimeError:
        raise FreeCellError(f"There is no home folder for the path {os.fspath(path)!r}.") from None
    raise FreeCellError(f"The path {shown(path)} has a character that no file's name can have.")


def user_folder(find: Callable[[], str], option: str) -> Path:
    """Return a folder in the user's home. If there is no home, the error names an option."""
    with suppress(RuntimeError, KeyError):
        if (folder := Path(find())).is_absolute():
            return folder
    raise FreeCellError(f"This user has no home folder. Name a folder with {option}.")


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so that it is always the old one or the new one.

    One of our files is never replaced by one of another kind, such as a study by a task.
    """
    target = Path(os.path.realpath(checked_path(path)))
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        mode = _mode_to_keep(target)
        if mode is not None:
            _check_kind(target, data)
        # The draft is never open to more people than the old file is, even if chmod is refused.
        allowed = 0o666 if mode is None else mode
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, allowed)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # Some shared and removable drives have no modes.
                draft.chmod(mode)
        draft.replace(target)
    except OSError as error:
        cause = write_failure(path, error)
        raise FreeCellError(f"Cannot save to {os.fspath(path)!r}: {cause}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_failure(path: str | os.PathLike[str], error: OSError) -> str:
    """Say why a file could not be written. The system would say that there is no such file."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return f"there is no folder {str(Path(path).parent)!r}. Make it first, or choose another"
    return str(error.strerror)


@contextmanager
def folder_lock(path: Path) -> Iterator[None]:
    """Make other processes wait that want to replace this file, where the system has such locks."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            # The file itself is replaced by another, and a lock file would be left lying about.
            folder = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def _check_kind(target: Path, data: bytes) -> None:
    with target.open("rb") as file:
        starts = file.read(2_000), data[:2_000]
    old, new = (kind_of(start.decode(errors="replace")) for start in starts)
    if old not in (None, "web page", new):
        raise OSError(0, f"the {old} in it would be lost, so choose another name")


def _mode_to_keep(target: Path) -> int | None:
    """Return the mode of the file to be replaced, if there is one and it may be replaced."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(0, "it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    # Replacing a file needs no right to the file itself, so the system would not object.
    if not (mode & WRITE_BITS and os.access(target, os.W_OK)):
        raise OSError(0, "it is read-only")
    return stat.S_IMODE(mode)
