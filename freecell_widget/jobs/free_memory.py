"""This module finds how much more memory this process can take before it is killed.

psutil knows only the whole machine. Dask's `memory_limit` knows neither a nested cgroup nor what
is in use.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .platform import IN_BROWSER

PROC = Path("/proc/self")


class _Names(NamedTuple):
    """The two versions of cgroups have other names for the same files and statistics."""

    limits: tuple[str, ...]
    usage: str
    cache: tuple[str, ...]
    mapped: str


_V1 = _Names(
    ("memory.limit_in_bytes",),
    "memory.usage_in_bytes",
    ("total_active_file", "total_inactive_file"),
    "total_mapped_file",
)
# Past memory.high a process is not killed, but is slowed almost to a halt.
_V2 = _Names(
    ("memory.max", "memory.high"), "memory.current", ("active_file", "inactive_file"), "file_mapped"
)
_NO_LIMIT = 1 << 62  # Version 1 writes a number above this, and version 2 writes "max".


class _Allowance(NamedTuple):
    limit: int
    used: int


def free_memory() -> int:
    """Return the bytes that are left under the tightest limit: the machine's or a container's."""
    if IN_BROWSER:
        return sys.maxsize
    import psutil

    allowances = list(_of_cgroups())
    promised = _hub_limit()
    # A hub need not enforce its limit by a cgroup, or by one that can be seen from inside.
    if promised and all(limit > promised for limit, _ in allowances):
        allowances.append(_Allowance(promised, _used_under_hub()))
    free = [limit - used for limit, used in allowances]
    with suppress(OSError):
        free.append(psutil.virtual_memory().available)
    return max(min(free, default=sys.maxsize), 0)


def _of_cgroups() -> Iterator[_Allowance]:
    for folder, names in _cgroups():
        limits = [text for name in names.limits if (text := _read(folder / name)).isdecimal()]
        if (limit := min(map(int, limits), default=_NO_LIMIT)) < _NO_LIMIT:
            yield _Allowance(limit, _used_in_cgroup(folder, names))


def _used_in_cgroup(folder: Path, names: _Names) -> int:
    if not (usage := _read(folder / names.usage)).isdecimal():
        return _used_under_hub()
    stats = dict(re.findall(r"(\w+) (\d+)", _read(folder / "memory.stat")))
    # Cached files count as used, but Linux drops them before it kills. Running code has to stay.
    cache = sum(int(stats.get(name, 0)) for name in names.cache) - int(stats.get(names.mapped, 0))
    return int(usage) - max(cache, 0)


def _cgroups() -> Iterator[tuple[Path, _Names]]:
    """Yield the folder of this process's cgroup, and of each above it that can be seen."""
    groups = re.findall(r"^\d+:(.*?):(.*)$", _read(PROC / "cgroup"), re.MULTILINE)
    own = {name: PurePosixPath(path) for names, path in groups for name in names.split(",")}
    mounts = r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S+ (\S+)$"
    for root, point, kind, options in re.findall(mounts, _read(PROC / "mountinfo"), re.MULTILINE):
        controller, names = ("", _V2) if kind == "cgroup2" else ("memory", _V1)
        if controller not in own or (controller and controller not in options.split(",")):
            continue
        # A container may have only its own part of the tree, mounted as if it were the whole.
        group, root = own[controller], _unescaped(root)
        below = group.relative_to(root) if group.is_relative_to(root) else PurePosixPath()
        for part in (below, *below.parents):
            yield Path(_unescaped(point), part), names


def _hub_limit() -> int | None:
    """Return JupyterHub's limit. It writes bytes, but one that is set by hand may have a suffix."""
    text = os.environ.get("MEM_LIMIT", "").strip().upper()
    if not (match := re.fullmatch(r"(\d{1,20}(?:\.\d+)?)([KMGT]?)", text)):
        return None
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def _used_under_hub() -> int:
    """Return what all the processes use that were started under this limit: a server's kernels."""
    import psutil

    top, used, limit = psutil.Process(), 0, os.environ.get("MEM_LIMIT")
    with suppress(psutil.Error):
        while limit and (parent := top.parent()) and parent.environ().get("MEM_LIMIT") == limit:
            top = parent
    with suppress(psutil.Error):
        for process in (top, *top.children(recursive=True)):
            with suppress(psutil.Error):
                used += process.memory_info().rss
    return used


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), path)


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip()
    except OSError:
        return ""
