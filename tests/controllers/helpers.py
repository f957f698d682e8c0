"""These helpers stand in for a view."""

import threading


def tell(target, **intent):
    """Send an intent to a controller, or to a widget's, as a view would. Return the answer."""
    controller = getattr(target, "_controller", target)
    return controller.receive({"id": "x", "revision": controller.frame["revision"], **intent})


def wait_for_jobs():
    """Wait until no job is running, not even one that another job has started."""
    while jobs := [t for t in threading.enumerate() if t.name.startswith("freecell")]:
        for thread in jobs:
            thread.join()


def play_from(target, index, step=0):
    """Press "Play from here" in the solution or review that is showing."""
    replay = getattr(target, "_controller", target).frame["replay"]["id"]
    return tell(target, do="follow", replay=replay, index=index, step=step)
