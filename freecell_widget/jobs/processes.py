"""This module says how to run one of our functions in a new Python process."""

import os
import sys
from collections.abc import Callable
from pathlib import Path


def python_command(function: Callable[[], object]) -> tuple[list[str], dict[str, str]]:
    """Return a command and an environment that find this very package, wherever it came from."""
    root, module = str(Path(__file__).parents[2]), function.__module__
    code = f"import sys; sys.path.append({root!r}); import {module} as m; m.{function.__name__}()"
    paths = os.pathsep.join(os.path.abspath(path) for path in sys.path if path)  # noqa: PTH100
    return [sys.executable, "-P", "-c", code], os.environ | {"PYTHONPATH": paths}
