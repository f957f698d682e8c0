"""The disk cache of the compiled kernel only saves time, whatever state it is in."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import numba
import pytest

from freecell_widget.solver.kernel import jit


@pytest.fixture
def compile_anew(tmp_path, monkeypatch):
    """Compile a function as a new process would, and say whether the cache had it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def compile_anew():
        def double(value):
            return 2 * value

        compiled = jit.entry(double)
        assert compiled(21) == 42
        return bool(compiled.stats.cache_hits)

    return compile_anew


@pytest.mark.parametrize("files", ["*.nbc", "*.nbi"])
@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:99], lambda b: bytes(len(b))])
def test_a_damaged_cache_is_rebuilt(files, damage, compile_anew, tmp_path):
    assert [compile_anew(), compile_anew()] == [False, True]
    (path,) = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [compile_anew(), compile_anew()] == [False, True]


def test_a_full_disk_stops_no_search(compile_anew, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(numba.core.caching.IndexDataCacheFile, "_open_for_write", full)
    assert [compile_anew(), compile_anew()] == [False, False]


def test_kernels_compile_where_no_cache_can_be_written(monkeypatch):
    from numba.core import caching

    def refuse(self):
        raise PermissionError

    def double(value):
        return 2 * value

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    compiled = jit.entry(double)
    assert compiled(21) == 42
    assert compiled.stats.cache_path is None


def test_the_digest_covers_all_that_the_kernel_imports():
    for path in Path(jit.__file__).parent.glob("*.py"):
        assert path.read_bytes() in jit._SOURCES
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert getattr(node, "level", 0) <= 1, path
                assert "freecell_widget" not in ast.unparse(node), path


@pytest.mark.slow
def test_after_the_warm_up_a_table_has_nothing_to_compile_or_load(tmp_path):
    code = """
import threading
import freecell_widget as fc
from freecell_widget.solver import engine, warm_up
warm_up.start_warm_up()
for thread in threading.enumerate()[1:]:
    thread.join()
loaded = dict(engine._functions)
fc.Game(617).hint(), fc.review(fc.Line(617, "1a 1b 1c 2d")), fc.difficulty(40_000).level
assert engine._functions == loaded
assert all(f.stats.cache_hits and not f.stats.cache_misses for f in loaded.values())
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=env, check=True, timeout=300)
