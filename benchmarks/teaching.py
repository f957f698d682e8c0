"""How long the coach takes over a position, and a review over a game of about 60 moves."""

import statistics
import time

import freecell_widget as fc

if __name__ == "__main__":
    fc.review(fc.Line(617, "1a 2b 3c 5d"))  # compile
    fc.judge(1)
    times = []
    for board in (b for n in range(1, 21) for b in fc.solve(n).solution.boards[:60:5]):
        start = time.perf_counter()
        fc.judge(board)
        times.append((time.perf_counter() - start) * 1e3)
    marks = statistics.quantiles(times, n=20)
    print(f"coach, {len(times)} positions: median {marks[9]:.0f} ms, 95% {marks[18]:.0f} ms")
    results = (fc.solve(n, goal="fast") for n in range(1, 400))
    times = []
    for result in [result for result in results if 58 <= result.move_count <= 62][:10]:
        start = time.perf_counter()
        fc.review(result.solution, progress=False)
        times.append(time.perf_counter() - start)
    print(
        f"review, {len(times)} games: median {statistics.median(times):.1f} s,",
        f"most {max(times):.1f} s",
    )
