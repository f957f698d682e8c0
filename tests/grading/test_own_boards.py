"""A survey takes boards, files of boards, and features of one's own."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import freecell_widget as fc
from freecell_widget.cli import main
from freecell_widget.formats.board_forms.structured import as_json
from freecell_widget.formats.board_lists import read_boards

UNDER_WAY = fc.deal(1).play("6a 6b 6h 6h bh")
BOARDS = [fc.deal(2), UNDER_WAY, fc.deal(11982), fc.deal(617).play("1a 1b 1c")]


def kings_on_top(board):
    return sum(column[-1].rank == 13 for column in board.columns if column)


def test_boards_and_numbers_mix_and_keep_their_order_and_rules(tmp_path):
    asked = [UNDER_WAY, 11982, fc.deal(5, rules=fc.Rules(cells=1)), UNDER_WAY, 5]
    options = {"grade": True, "features": [kings_on_top], "checkpoint": tmp_path / "c.csv"}
    frame = fc.survey(asked, **options)
    assert frame.board.tolist() == [fc.deal(a) if isinstance(a, int) else a for a in asked]
    assert frame.deal.fillna(0).tolist() == [0, 11982, 5, 0, 5]
    assert frame.verdict.tolist() == [fc.solve(board, goal="fast").verdict for board in frame.board]
    assert frame.level.tolist() == [fc.difficulty(board).level for board in frame.board]
    assert frame.kings_on_top.tolist() == list(map(kings_on_top, frame.board))
    with ThreadPoolExecutor() as closed:
        pass  # It takes no more work, so every row must come from the checkpoint.
    again = fc.survey(asked[::-1], executor=closed, **options)
    pd.testing.assert_frame_equal(again[::-1].reset_index(drop=True), frame)
    explorer = fc.DifficultyExplorer(frame)
    explorer._deals.value = 2
    assert (explorer.table.game.board, explorer._deals.options[1][0][:7]) == (asked[2], "Board 1")


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-----\n", "\n\nBoard 2:\n"])
@pytest.mark.parametrize(
    "write",
    [str, lambda board: str(board).replace("\n:", "\n\n:", 1), lambda b: json.dumps(as_json(b))],
)
def test_a_text_holds_many_boards(between, write):
    assert read_boards(between.join(map(write, BOARDS)), None) == BOARDS


def test_a_file_of_boards_is_surveyed_and_a_bad_one_is_named(tmp_path, capsys):
    path = tmp_path / "boards.txt"
    path.write_text("\n\n".join(map(str, BOARDS)))
    assert fc.survey(path).board.tolist() == BOARDS
    assert main(["survey", str(path), "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert (rows[2]["board"], rows[2]["verdict"]) == (3, "unsolvable")
    path.write_text(f"{BOARDS[0]}\n\n{str(BOARDS[2]).replace('KD', '')}")
    with pytest.raises(fc.FreeCellError, match=r"Board 2, from line 12: .*missing: KD"):
        fc.survey(path)


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ([lambda board: 1], "a name of its own"),
        ({"moves": len}, "its own column 'moves'"),
        ({"text": str}, "'text' failed on deal 7. It must return a number"),
        (["aces"], "functions of a Board"),
    ],
)
def test_a_bad_feature_is_named(features, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.survey([7], features=features)


def test_own_columns_are_predictors_and_filters():
    frame = fc.survey(range(1, 121), grade=True, workers=1)
    frame["$oracle$"] = np.where(frame.level == "hard", 0.75, 0.25)
    frame.loc[(frame.level == "normal").idxmax(), "$oracle$"] = np.nan
    ax = fc.plot.predictors(frame)
    assert ax.get_yticklabels()[-2].get_text() == r"Higher \$oracle\$ (yours)"
    assert ax.patches[-2].get_width() == 0.5
    explorer = fc.DifficultyExplorer(frame)
    assert len(explorer.selection) == 120
    explorer._ranges["$oracle$"].value = 0.5, 0.75
    assert explorer.selection.deal.tolist() == frame.deal[frame.level == "hard"].tolist()
