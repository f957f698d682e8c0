"""Measure how often screenshots are read rightly, how often surely, and how fast.

Beside each picture in the folder is a file NAME.expected with its board. That file is empty if the
picture shows no whole game of FreeCell. The peer for time is Pillow, which decodes the same
picture and saves it as a PNG file.
"""

import argparse
import io
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageOps

import freecell_widget as fc
from freecell_widget.screenshots.files import decoded

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.screenshots.in_pyodide import read_in_pyodide


def saved(picture: Image.Image, form: str = "PNG", **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


CHANGES: dict[str, Callable[[Image.Image], Image.Image | bytes]] = {
    "scaled to 70%": lambda picture: ImageOps.scale(picture, 0.7),
    "scaled to 130%": lambda picture: ImageOps.scale(picture, 1.3),
    "JPEG of quality 40": lambda picture: saved(picture, "JPEG", quality=40),
    "padded": lambda picture: ImageOps.expand(picture, (picture.width // 2, 90, 310, 40), "silver"),
}


def essence(board: fc.Board | None) -> object:
    """A picture need not show which cells and columns are the empty ones."""
    return board and ([column for column in board.columns if column], set(board.cells))


def outcome(reading: fc.screenshots.Reading, expected: fc.Board | None) -> Counter[str]:
    is_right, is_sure = essence(reading.board) == essence(expected), not reading.doubts
    return Counter(
        {
            "pictures": 1,
            "right": is_right,
            "with every gap in place": is_right and reading.board == expected,
            "sure": is_sure,
            "sure and wrong": is_sure and not is_right,
        }
    )


def report(title: str, counts: Counter[str]) -> None:
    print(f"{title}: " + ", ".join(f"{int(count)} {name}" for name, count in counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--changed", action="store_true", help="also scale, compress and pad them")
    parser.add_argument("--page", action="store_true", help="also time them under Pyodide")
    args = parser.parse_args()
    cases = {}
    for label in sorted(args.folder.glob("*.expected")):
        (path,) = set(args.folder.glob(f"{label.stem}.*")) - {label}
        cases[path] = fc.read_board(label) if label.read_bytes().strip() else None
    if not cases:
        parser.error("The folder has no .expected file.")
    games, others, seconds, ratios = Counter[str](), Counter[str](), [], []
    for path, expected in cases.items():
        start = time.process_time()
        reading = fc.read_screenshot(path)
        middle = time.process_time()
        saved(decoded(path))
        seconds.append(middle - start)
        ratios.append(seconds[-1] / (time.process_time() - middle))
        counts = outcome(reading, expected)
        (games if expected else others).update(counts)
        if not counts["right"] or (expected and reading.doubts):
            print(f"{path.name}: {'right' if counts['right'] else 'WRONG'}. {reading.message}")
    report("Games", games)
    if others:
        report("Others, which are right if refused", others)
    for title, change in CHANGES.items() if args.changed else ():
        changed = Counter[str]()
        for path, expected in cases.items():
            changed.update(outcome(fc.read_screenshot(change(decoded(path))), expected))
        report(f"All, {title}", changed)
    print(
        f"CPU: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s; "
        f"median {statistics.median(ratios):.1f} times the peer's"
    )
    if args.page:
        in_page = [found[2] for found in read_in_pyodide(map(decoded, cases))]
        print(
            f"Pyodide: median {statistics.median(in_page):.1f} s, at most {max(in_page):.1f} s; "
            f"{sum(in_page) / sum(seconds):.1f} times as long"
        )


if __name__ == "__main__":
    main()
