"""What a process has used, on any system."""

import sys
import time

if sys.platform == "win32":
    import psutil

    def peak_memory() -> int:
        """The most bytes that this process has held."""
        return int(psutil.Process().memory_info().peak_wset)

    child_seconds = time.perf_counter  # Windows keeps no account of children's CPU time
else:
    import resource

    def peak_memory() -> int:
        """The most bytes that this process has held."""
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit

    def child_seconds() -> float:
        """The CPU time of the programs that this one has run."""
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime
