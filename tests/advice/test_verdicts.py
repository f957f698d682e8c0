import pytest

import freecell_widget as fc
from freecell_widget.advice import move_kinds

from ..positions import NAMED, layout, tight_boards
from ..solver.plain import can_win


@pytest.mark.slow
@pytest.mark.parametrize("rules", NAMED, ids=repr)
def test_verdicts_on_moves_agree_with_a_plain_search(rules):
    mixed = 0
    for board in tight_boards(rules, 60, ranks=(5, 6)):
        table = fc.judge(board)
        assert [board.resolve(move) for move in table.move] == board.legal_moves()
        truth = ["winning" if can_win(board.play(move)) else "losing" for move in table.move]
        assert table.verdict.tolist() == truth
        mixed += len(set(truth)) == 2
    assert mixed


def test_a_spent_budget_is_unknown_and_like_moves_count_once():
    table = fc.judge(617, max_states=5)
    assert set(table.verdict) == {"unknown"}
    assert table.move[table.distinct & table.move.str.startswith("1")].tolist() == ["1a"]


@pytest.mark.parametrize(
    ("cells", "move", "kind"),
    [
        ("", "1a", move_kinds.NO_WAY_OUT),
        ("", "3a", move_kinds.PARK),
        ("2H 2D 2S", "3d", move_kinds.LAST_CELL),
        ("", "17", move_kinds.KING),
        ("", "37", move_kinds.LAST_COLUMN),
        ("", "32", move_kinds.OVER_LOW),
        ("", "42", move_kinds.EMPTIES),
        ("7D", "a2", move_kinds.OVER_LOW),
        ("4S", "a5", move_kinds.UNPARK),
        ("", "6h", move_kinds.SAFE),
    ],
)
def test_kinds_of_move(cells, move, kind):
    columns = "3S KH", "2C 9H 8S", "3D 6C 7H", "7D" if cells != "7D" else "3C", "3H 5H", "QC AH"
    board = layout(*columns, cells=cells)
    assert move_kinds.move_kind(board, board.resolve(move)) == kind
