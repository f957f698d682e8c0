"""These helpers stand in for a view."""

import threading
import time


def tell(target, **intent):
    """Send an intent to a controller, or to a widget's, as a view would. Return the answer."""
    controller = getattr(target, "_controller", target)
    return controller.receive({"id": "x", "revision": controller.frame["revision"], **intent})


def wait_for_jobs(seconds=120):
    """Wait until no job is running, not even one that another job has started."""
    deadline = time.monotonic() + seconds
    while jobs := [t for t in threading.enumerate() if t.name.startswith("freecell")]:
        assert time.monotonic() < deadline, f"Still running after {seconds} s: {jobs}"
        jobs[0].join(deadline - time.monotonic())


def play_from(target, index, step=0):
    """Press "Play from here" in the solution or review that is showing."""
    replay = getattr(target, "_controller", target).frame["replay"]["id"]
    return tell(target, do="follow", replay=replay, index=index, step=step)
