import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from freecell_widget.jobs import free_memory as module
from freecell_widget.jobs.free_memory import free_memory

MIB = 1 << 20
MACHINE = 8_000 * MIB
V1 = "40 36 0:36 {root} {point} rw,relatime shared:9 - cgroup cgroup rw,memory"
V2 = "46 36 0:42 {root} {point} rw,nosuid - cgroup2 cgroup2 rw,nsdelegate"
CPU = "37 36 0:33 / {point}/cpu rw - cgroup cgroup rw,cpu,cpuacct"

pytestmark = pytest.mark.posix


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Make the files of /proc/self and of cgroups. Numbers are in MiB."""
    monkeypatch.setattr(module, "PROC", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=MACHINE))
    monkeypatch.delenv("MEM_LIMIT", raising=False)

    def make(groups, mounts, files, root="/"):
        point = tmp_path / "c group"
        (tmp_path / "cgroup").write_text(groups + "\n")
        escaped = str(point).replace(" ", r"\040")
        (tmp_path / "mountinfo").write_text(mounts.format(root=root, point=escaped) + "\n")
        for name, value in files.items():
            if isinstance(value, dict):
                value = "\n".join(f"{key} {number * MIB}" for key, number in value.items())
            (point / name).parent.mkdir(parents=True, exist_ok=True)
            (point / name).write_text(f"{value * MIB if isinstance(value, int) else value}\n")

    return make


def v1(folder, limit, used):
    return {f"{folder}/memory.limit_in_bytes": limit, f"{folder}/memory.usage_in_bytes": used}


def v2(folder, limit, used):
    return {f"{folder}/memory.max": limit, f"{folder}/memory.current": used}


@pytest.mark.parametrize(
    ("groups", "mounts", "files", "free"),
    [
        ("0::/", V2, v2(".", 512, 200), 312),
        ("0::/a/b", V2, v2("a/b", "max", 100) | v2("a", 900, 700) | v2("other", 1, 1), 200),
        ("0::/a/b", V2, v2("a/b", 300, 100) | v2("a", 900, 850), 50),
        ("0::/a", V2, v2("a", 900, 100) | {"a/memory.high": 400}, 300),
        ("0::/a", V2, v2("a", 100, 101), 0),
        ("0::/a", V2, v2("a", 20_000, 100), 8_000),
        ("0::/a", V2, v2("a", "max", 100), 8_000),
        ("0::/a", V2, v2("a", "", "x"), 8_000),
        ("4:memory:/a/b\n0::/", V1, v1("a/b", str(2**63 - 4096), 9) | v1("a", 600, 150), 450),
        ("4:memory:/a\n1:cpu,cpuacct:/", f"{CPU}\n{V1}", v1("a", 600, 9) | v1("cpu/a", 9, 9), 591),
        ("nonsense", "nonsense", {}, 8_000),
    ],
)
def test_the_tightest_limit_counts(system, groups, mounts, files, free):
    system(groups, mounts, files)
    assert free_memory() == free * MIB


@pytest.mark.parametrize("group", ["/docker/7f", "/docker/7f/kernel", "/elsewhere"])
def test_a_container_may_see_only_its_own_group(system, group):
    system(f"4:memory:{group}", V1, v1(".", 512, 112), root="/docker/7f")
    assert free_memory() == 400 * MIB


@pytest.mark.parametrize(
    ("groups", "mounts", "files", "names"),
    [
        ("0::/", V2, v2(".", 500, 500), "active_file inactive_file file_mapped"),
        (
            "4:memory:/",
            V1,
            v1(".", 500, 500),
            "total_active_file total_inactive_file total_mapped_file",
        ),
    ],
)
def test_cached_files_are_free_unless_they_are_mapped(system, groups, mounts, files, names):
    stats = dict(zip(names.split(), (100, 200, 40), strict=True))
    system(groups, mounts, files | {"memory.stat": stats})
    assert free_memory() == 260 * MIB


@pytest.mark.parametrize(
    ("text", "free"),
    [(str(2**30), 924), ("1.5G", 1436), ("512m", 412), ("0", 8_000), ("lots", 8_000), ("", 8_000)],
)
def test_a_hubs_limit_counts_without_any_cgroup(system, monkeypatch, text, free):
    monkeypatch.setenv("MEM_LIMIT", text)
    monkeypatch.setattr(module, "_used_under_hub", lambda: 100 * MIB)
    assert free_memory() == free * MIB


def test_a_hubs_limit_is_left_to_the_cgroup_that_enforces_it(system, monkeypatch):
    system("0::/", V2, v2(".", 512, 1))
    monkeypatch.setenv("MEM_LIMIT", "512M")
    assert free_memory() == 511 * MIB


@pytest.mark.linux
def test_a_kernel_counts_what_its_server_holds():
    kernel = f"from {module.__name__} import _used_under_hub as used; print(used())"
    server = (
        "import subprocess, sys; held = b'x' * (int(sys.argv[1]) << 20); "
        f"subprocess.run([sys.executable, '-c', {kernel!r}])"
    )
    env = os.environ | {"MEM_LIMIT": "1234M"}
    little, much = (
        int(subprocess.check_output([sys.executable, "-c", server, size], env=env))
        for size in ("0", "100")
    )
    assert much - little == pytest.approx(100 * MIB, rel=0.1)
