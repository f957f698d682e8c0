"""Each desktop build needs nothing from outside, and those for this processor agree."""

import struct

import llvmlite.binding as llvm
import pytest

from freecell_widget.solver import builds, native
from freecell_widget.solver.kernel.signatures import SIGNATURES, symbol

from .foreign import digest_with

OWN = native.own_target()
MACHINES = {"x86_64": {62, 0x1000007}, "aarch64": {183, 0x100000C}}  # in ELF, and in Mach-O


def named(target):
    return target.path.stem


def name_at(data, start):
    return data[start : data.index(0, start)].decode()


def read_elf(data):
    """Return the machine, and the section of each symbol, which is 0 if it is unresolved."""
    machine, start, count = struct.unpack_from("<18xH20xQ12xH", data)
    sections = [struct.unpack_from("<4xI16xQQI", data, start + 64 * at) for at in range(count)]
    (_, start, size, link), *_ = (section for section in sections if section[0] == 2)
    symbols = struct.iter_unpack("<I2xH16x", data[start + 24 : start + size])
    return machine, {name_at(data, sections[link][1] + name): at for name, at in symbols}


def read_mach_o(data):
    at = 32
    while (command := struct.unpack_from("<5I", data, at))[0] != 2:
        at += command[1]
    *_, start, count, names = command
    symbols = struct.iter_unpack("<IxB10x", data[start : start + 16 * count])
    places = {name_at(data, names + name).removeprefix("_"): at for name, at in symbols}
    return struct.unpack_from("<4xI", data)[0], places


@pytest.mark.parametrize("target", builds.TARGETS, ids=named)
def test_a_build_has_every_function_and_nothing_unresolved(target):
    read = read_mach_o if target.system == "darwin" else read_elf
    machine, places = read(target.path.read_bytes())
    assert machine in MACHINES[target.processor]
    assert [name for name, section in places.items() if not section] == []
    assert set(map(symbol, SIGNATURES)) <= places.keys()


@pytest.mark.slow
def test_the_builds_for_other_systems_and_older_processors_find_the_same():
    others = [t for t in builds.TARGETS if t.processor == OWN.processor and t != OWN]
    others = [target for target in others if set(target.features) <= set(OWN.features)]
    assert len(others) >= 2
    found = {named(target): digest_with(target) for target in others}
    assert found == dict.fromkeys(found, digest_with(OWN))


@pytest.mark.parametrize(
    ("system", "triple", "features", "name"),
    [
        ("darwin", "arm64-apple-darwin24.1.0", None, "darwin-aarch64"),
        ("darwin", "x86_64-apple-darwin21.6.0", "popcnt", "darwin-x86_64"),
        ("win32", "x86_64-pc-windows-msvc", "avx2 bmi bmi2 lzcnt popcnt", "win32-x86_64-avx2"),
        ("win32", "aarch64-pc-windows-msvc", None, "win32-aarch64"),
        ("linux", "x86_64-conda-linux-gnu", "avx2 bmi lzcnt popcnt", "linux-x86_64"),
        ("linux", "powerpc64le-unknown-linux-gnu", None, None),
        ("freebsd14", "x86_64-unknown-freebsd14", "", None),
    ],
)
def test_a_machine_gets_only_a_build_that_it_can_run(system, triple, features, name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        patch.setattr(llvm, "get_process_triple", lambda: triple)
        patch.setattr(llvm, "get_host_cpu_features", lambda: dict.fromkeys(features.split(), True))
        target = native.own_target()
    assert (target and named(target)) == name
