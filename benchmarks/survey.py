"""How a survey scales with cores and with deals. Each size runs in a new process."""

import sys
import time
from subprocess import check_output

from meters import peak_memory

import freecell_widget as fc


def measure(deals: int, workers: int) -> None:
    fc.survey([1941, 11982], progress=False)  # load the kernels
    before, start = peak_memory(), time.perf_counter()
    frame = fc.survey(range(1, deals + 1), workers=workers, progress=False)
    seconds = time.perf_counter() - start
    grown = (peak_memory() - before) / 2**20
    print(
        f"{seconds:.1f} s, peak memory +{grown:.0f} MiB, "
        f"result {frame.memory_usage().sum() / 2**20:.0f} MiB, "
        f"unknown {(frame.verdict == 'unknown').sum()}, "
        f"unsolvable {frame.deal[frame.verdict == 'unsolvable'].tolist()}"
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        measure(*map(int, sys.argv[1:]))
    else:
        for deals, workers in ((100_000, 1), (100_000, 2), (1_000_000, 2)):
            report = check_output([sys.executable, __file__, str(deals), str(workers)], text=True)
            print(f"{deals:,} deals, {workers} workers: {report}", end="", flush=True)
