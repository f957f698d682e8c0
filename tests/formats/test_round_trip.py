"""Whatever the package writes is read back as the same game."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.controllers.editor.controller import EditorController
from freecell_widget.controllers.table import TableController
from freecell_widget.formats import game_file, problem_files, task_file
from freecell_widget.formats.board_forms.structured import as_json
from freecell_widget.formats.board_lists import read_boards
from freecell_widget.formats.boards import understand
from freecell_widget.formats.links import read_link, write_link
from freecell_widget.model.line import moves_home
from freecell_widget.model.rules import CELL_NAMES
from freecell_widget.model.setup import Setup

from ..controllers.helpers import tell
from ..positions import NAMED, layout, wander

TWO_CELLS = fc.deal(617, rules=fc.Rules(cells=2))
VARIANT = fc.Rules(columns=4, cells=2, ranks=2, by_suit=True, kings_only=True, dealt_cells="b")


def any_rules(rng):
    cells, ranks = rng.randint(0, 10), rng.choice([13, rng.randint(1, 13)])
    return fc.Rules(
        columns=rng.randint(4, 10),
        cells=cells,
        ranks=ranks,
        by_suit=rng.random() < 0.5,
        kings_only=rng.random() < 0.5,
        dealt_cells="".join(rng.sample(CELL_NAMES[:cells], rng.randint(0, min(cells, 4)))),
    )


def scattered(rules, rng):
    """A position as the editor can make it, which play need not reach."""
    home = [rng.choice([0, rng.randint(0, rules.ranks)]) for _ in "CDHS"]
    cards = [
        rank + suit
        for suit, top in zip("CDHS", home, strict=True)
        for rank in "A23456789TJQK"[top : rules.ranks]
    ]
    rng.shuffle(cards)
    cells = [cards.pop() if cards and rng.random() < 0.3 else None for _ in range(rules.cells)]
    columns = [[] for _ in range(rules.columns)]
    used = rng.sample(columns, rng.randint(1, rules.columns))
    for card in cards:
        rng.choice(used).append(card)
    return fc.Board(columns, cells=cells, foundations=home, rules=rules)


def positions(count):
    rng = random.Random(0)
    for _ in range(count):
        rules = rng.choice([fc.FREECELL, rng.choice(NAMED), any_rules(rng), any_rules(rng)])
        start = fc.deal(rng.randint(1, 10**6), rules=rules)
        yield rng.choice([start, wander(start, rng.randint(1, 30), rng).end, scattered(rules, rng)])


def test_a_board_comes_back_with_every_rule():
    for board in positions(150):
        study = fc.read_study('[Deal "1"]')
        study.add_chapter(board)
        task = task_file.SavedTask(board=board, goal="win", title="")
        assert fc.read_board(str(board)) == board
        assert fc.read_board(json.dumps(as_json(board))) == board
        assert read_link(write_link(board)).start == board
        assert game_file.loads(game_file.dumps(game_file.SavedGame(board))).start == board
        assert task_file.from_fields(task_file.fields_of(task)).board == board
        assert fc.read_study(str(study)).chapters[-1].root.board == board


def test_what_a_table_or_the_editor_copies_is_pasted_as_the_same_game():
    for board in positions(8):
        for source in (TableController(board), EditorController(Setup.of(board), None)):
            table = TableController(1)
            text = tell(source, do="copy")["data"]["board"]
            tell(table, do="paste", rules="FreeCell", text=text)
            assert table.game.start == board


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_each_board_of_a_file_keeps_its_own_rules(between):
    boards = [*positions(60), fc.deal(1, rules=fc.Rules(dealt_cells="ac"))]
    assert read_boards(between.join(map(str, boards)), None) == boards
    rules_first = f"{fc.deal(1)}\n\nRules: 2 cells\n{fc.deal(617)}"
    assert read_boards(rules_first, None) == [fc.deal(1), TWO_CELLS]


def test_a_frozen_board_with_its_rules_opens():
    path = Path(__file__).with_name("board-rules.txt")
    assert fc.read_board(path) == fc.deal(1, rules=VARIANT)


def test_stored_files_and_ids_have_no_line_of_rules():
    board = fc.deal(1, rules=VARIANT).play("1a")
    task = task_file.SavedTask(board=board, goal="win", title="")
    study = fc.read_study('[Deal "1"]')
    study.add_chapter(board)
    assert problem_files.set_id([task]) == "42e34a3071d8c2c8"
    for text in (game_file.dumps(game_file.SavedGame(board)), write_link(board), str(study)):
        assert "Rules:" not in text


def test_rules_that_are_given_beat_the_text_and_the_text_beats_a_default():
    bakers = fc.deal(617, rules=fc.BAKERS_GAME)
    assert fc.read_board(str(TWO_CELLS), rules=fc.BAKERS_GAME) == bakers
    assert fc.read_board(f"Rules: our own\n{fc.deal(617)}", rules=fc.BAKERS_GAME) == bakers
    pasted = understand(str(TWO_CELLS), fc.BAKERS_GAME)
    assert pasted.board == TWO_CELLS
    assert pasted.summary.endswith("The game is FreeCell (2 cells).")


@pytest.mark.parametrize(
    "line",
    [
        "rules: baker\u2019s game, 2 cells.",
        '"Rules:","Baker\'s","Game","(2","cells)",,',
        "Rules:\tBakers Game\t2 cells",
        "**Rules:** by suit; 2 cells",
    ],
)
def test_the_rules_may_be_typed_in_any_way_and_place(line):
    board = fc.deal(617, rules=replace(fc.BAKERS_GAME, cells=2))
    assert fc.read_board(f"{line}\n{fc.deal(617)}") == board
    assert fc.read_board(f"{fc.deal(617)}\n\n{line}") == board


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Rules: Spider", "Line 11: 'spider' is not a game"),
        ("Rules: FreeCell, 2 cels", "Line 11: '2 cels' is not a rule"),
        ("Rules: 2 cells\nRules: 3 cells", "Line 12: the rules are given twice"),
        ("Rules: Seahaven", "10 columns, not 8"),
    ],
)
def test_rules_that_cannot_hold_are_never_passed_over(lines, cause):
    with pytest.raises(fc.InvalidBoardError, match=cause):
        fc.read_board(f"{fc.deal(617)}\n{lines}")


def test_every_part_of_a_game_comes_back_as_it_was_played():
    rng, marked = random.Random(1), 0
    for _ in range(60):
        start = fc.deal(rng.randint(1, 999), rules=replace(any_rules(rng), ranks=rng.randint(1, 4)))
        played = wander(start, 12, rng)
        moves = [*played.moves, *(move for move, _ in moves_home(played.end))]
        whole = fc.Line(start, moves)
        for _ in range(8):
            first, last = sorted(rng.choices(range(len(moves) + 1), k=2))
            line = fc.Line(whole.boards[first], moves[first:last])
            marked += str(line).endswith("*")
            assert fc.read_line(str(line), line.start) == line
            assert fc.Line(line.start, str(line)) == line
            assert read_link(write_link(line.start, line)) == line
    assert marked > 10


def test_only_a_line_that_would_pass_for_a_win_is_marked_as_unfinished():
    board = layout("QC KC", "KD", "KH", "KS")
    assert str(fc.Line(board, "1a")) == "1a *"
    assert fc.read_line("1a", board).end.is_won
    assert fc.read_line("1a *", board) == fc.Line(board, "1a")
    assert str(fc.read_line("1a 1h 2h", board)) == "1a 1h 2h"
