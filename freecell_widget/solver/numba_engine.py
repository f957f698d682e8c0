"""This engine has Numba compile the kernel for the machine that it runs on."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from typing import Any

from numba import typeof


def load(name: str, arguments: tuple[Any, ...]) -> Callable[..., int]:
    """Return a kernel function, compiled for arguments of these types."""
    module, _, attribute = name.partition(".")
    function: Any = getattr(import_module(f".kernel.{module}", __package__), attribute)
    compiled: Future[object] = Future()

    def compile_function() -> None:
        try:
            compiled.set_result(function.compile(tuple(map(typeof, arguments))))
        except Exception as error:
            compiled.set_exception(error)

    # LLVM cannot be interrupted, so it gets a thread, and Ctrl-C lands in the wait below.
    thread = threading.Thread(target=compile_function, name="freecell-compile")
    try:
        thread.start()
    except RuntimeError:  # No thread can be started here.
        compile_function()
    else:
        while not wait([compiled], timeout=0.1).done:
            pass
        thread.join()
    compiled.result()
    return function  # type: ignore[no-any-return]
