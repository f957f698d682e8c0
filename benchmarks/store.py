"""The time to save a move with 10,000 games stored, beside a bare SQLite commit."""

import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

import freecell_widget as fc

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as folder:
        path = Path(folder, "games.sqlite3")
        line = fc.solve(1).solution
        fc.Game(1, store=path).play(line)
        with sqlite3.connect(path) as db:
            copies = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 9999)"
            columns = "rules, i, level, daily, started, ended, outcome, moves, seconds, assisted"
            db.execute(f"{copies} INSERT INTO games SELECT i, {columns} FROM games, n")
            db.execute(f"{copies} INSERT INTO saves SELECT i, i, 1, i, i % 2, text FROM saves, n")
        game, ours, bare = fc.Game(1, store=path), [], []
        for move in line:
            start = time.perf_counter()
            game.play(move)
            middle = time.perf_counter()
            with db:
                db.execute("REPLACE INTO settings VALUES ('probe', ?)", (len(ours),))
            ours.append((middle - start) * 1e3)
            bare.append((time.perf_counter() - middle) * 1e3)
        db.close()
    median, floor = statistics.median(ours), statistics.median(bare)
    print(f"a move: median {median:.1f} ms, slowest {max(ours):.1f} ms")
    print(f"a bare commit: median {floor:.1f} ms, ratio {median / floor:.1f}")
