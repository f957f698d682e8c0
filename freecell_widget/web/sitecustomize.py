"""A page's Python runs this before all else, so that it compiles no module twice.

Pyodide's standard library is a ZIP file of sources. zipimport compiles each once to learn its name
and again to run it, and keeps no bytecode.
"""

import gc
import marshal
import sys
import zipimport

_compile_source = zipimport._compile_source  # type: ignore[attr-defined]
_latest: dict[str, object] = {}


def _compile_once(path: str, source: bytes) -> object:
    if path not in _latest:
        _latest.clear()
        _latest[path] = (_compile_source if sys.dont_write_bytecode else _kept)(path, source)
    return _latest[path]


def _kept(path: str, source: bytes) -> object:
    from pathlib import Path

    file = Path(__file__).with_name(f"{path.replace('/', '-')}c")
    if not file.exists():
        file.write_bytes(marshal.dumps(_compile_source(path, source)))
    return marshal.loads(file.read_bytes())


if sys.platform == "emscripten":
    zipimport._compile_source = _compile_once  # type: ignore[attr-defined]
    gc.disable()  # Imports make little garbage. The worker turns this on again.
