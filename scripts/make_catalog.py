"""Grade FreeCell deals 1 to 32,000 and write freecell_widget/grading/catalog.json.

Each pass gives the deals that are still undecided a larger budget, and writes the catalog. Passes
keep checkpoints in the work folder, so the script can be stopped and run again.
"""

import argparse
import json
from pathlib import Path

import pandas as pd
from loky import cpu_count

from freecell_widget import FREECELL
from freecell_widget.grading import catalog
from freecell_widget.grading.survey import run
from freecell_widget.grading.survey_deals import checked_deals
from freecell_widget.grading.survey_rows import SurveySettings

FILE = Path(catalog.__file__).with_name("catalog.json")
BUDGETS = [2_000_000, 30_000_000, 150_000_000, 640_000_000]
BYTES_PER_STATE = 30


def write(graded: pd.DataFrame) -> None:
    digits = "".join("?" if pd.isna(cells) else str(cells) for cells in graded.cells)
    undecided = {
        str(row.Index): [
            int(row.cells_low),
            None if pd.isna(row.cells_high) else int(row.cells_high),
        ]
        for row in graded[graded.cells.isna()].itertuples()
    }
    rows = [digits[at : at + 100] for at in range(0, len(digits), 100)]
    text = f'{{"undecided": {json.dumps(undecided)},\n"cells": {json.dumps(rows, indent=0)}}}\n'
    FILE.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(".scratch/catalog"))
    parser.add_argument("--workers", type=int, help="default: all cores, as far as memory allows")
    parser.add_argument("--gib", type=float, default=20, help="memory for all workers together")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    graded, deals = None, range(1, catalog.SIZE + 1)
    for budget in BUDGETS:
        memory = budget * BYTES_PER_STATE
        workers = min(args.workers or cpu_count(), int(args.gib * 2**30 // memory))
        if workers == 0 or len(deals) == 0:
            break
        settings = SurveySettings(FREECELL, "fast", True, budget, memory, use_catalog=False)
        wanted, checkpoint = checked_deals(deals, FREECELL), args.work / f"{budget}.csv"
        rows = run(settings, wanted, workers, None, checkpoint, True).set_index("deal")
        graded = rows if graded is None else pd.concat([graded.drop(rows.index), rows]).sort_index()
        write(graded)
        deals = graded.index[graded.cells.isna()]
        print(f"{budget:,} states: {len(deals)} undecided; {graded.cells.value_counts().to_dict()}")


if __name__ == "__main__":
    main()
