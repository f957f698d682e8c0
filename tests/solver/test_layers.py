"""The search by layers agrees with the complete search."""

import json
import runpy
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.solver.budget import Budget, Stats
from freecell_widget.solver.limits import Limits
from freecell_widget.solver.node_table import exhausted_table


@pytest.mark.slow
def test_it_has_the_same_positions_and_takes_no_lost_file_for_a_proof(tmp_path):
    decide = runpy.run_path(str(Path(__file__).parents[2] / "scripts/decide_deal.py"))["decide"]
    decide.__globals__.update(RECENT=1 << 8, BATCH=1 << 10)
    for number, cells in [(11982, 4), (1, 2), (617, 3)]:
        board = fc.deal(number, rules=fc.Rules(cells=cells))
        stored = exhausted_table(board, Budget(Limits(), Stats())).stored
        assert (
            decide(board, tmp_path / str(number), 10**5)
            == f"Unsolvable, after {stored:,} positions."
        )
    small = fc.deal(1, rules=fc.Rules(columns=5, cells=2, ranks=7))
    assert decide(small, tmp_path, 10**5).startswith("Solvable")
    log = tmp_path / "layers.json"
    log.write_text(json.dumps(dict(list(json.loads(log.read_text()).items())[:3])))
    assert decide(small, tmp_path, 10**5).startswith("Unknown")
