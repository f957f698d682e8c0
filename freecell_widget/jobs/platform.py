"""Under Pyodide, as in a published page or JupyterLite, there are no threads and no processes."""

import sys

IN_BROWSER = sys.platform == "emscripten"


def refuse_in_browser(feature: str, need: str) -> None:
    if IN_BROWSER:
        raise RuntimeError(
            f"{feature} needs {need}, which a browser does not have. Use an installed Python."
        )


def cpu_count() -> int:
    """Return how many cores this process may use."""
    import loky

    return int(loky.cpu_count())
