import random

import pytest

import freecell_widget as fc
from freecell_widget.model.cards import DECK

from ..positions import RULES
from .helpers import tell, wait_for_jobs


def test_a_diagram_is_typed_and_the_rest_sent_home():
    editor = fc.BoardEditor()
    assert (editor.board, editor._frame["status"]) == (None, "52 cards are missing.")
    tell(editor, do="type", pile="1", text="ks, Q♥ 10c")
    tell(editor, do="move", card="KH", to="a")
    assert "cards are missing" in tell(editor, do="play")["refusal"]
    tell(editor, do="restHome")
    assert editor._frame["status"].startswith("The J♣, Q♣ and K♣ are missing. They cannot go home")
    tell(editor, do="fill")
    board = editor.board
    assert (board.foundations, board.cells[0], board.columns[0][-1]) == (
        (9, 13, 11, 12),
        fc.Card("KH"),
        fc.Card("TC"),
    )
    assert fc.read_board(tell(editor, do="copy")["data"]["board"]) == board
    tell(editor, do="play")
    assert editor._child.game.board == board
    tell(editor, do="study")
    wait_for_jobs()
    assert (editor._child.node.board, editor._child._frame["analysis"]["verdict"]) == (
        board,
        "winning",
    )


@pytest.mark.parametrize("rules", RULES)
def test_no_edit_doubles_or_loses_a_card(rules):
    rng, editor = random.Random(1), fc.BoardEditor(1, rules=rules, store=None)
    for _ in range(80):
        card, to = str(rng.choice(DECK)), rng.choice("1234589abch")
        options = {
            "columns": rng.randint(4, 10),
            "cells": rng.randint(0, 4),
            "ranks": rng.randint(5, 13),
        }
        do = rng.choice(["move"] * 5 + ["remove", "type", "restHome", "fill", "undo", "rules"])
        answer = tell(
            editor,
            do=do,
            card=card,
            to=to,
            pile=to,
            text=card,
            by_suit=False,
            kings_only=False,
            **options,
        )
        frame = editor._frame
        cards = [*frame["missing"], *(card for pile in frame["piles"].values() for card in pile)]
        assert "error" not in answer
        assert sorted(map(fc.Card, cards)) == list(DECK[: 4 * frame["rules"]["ranks"]])
        assert (editor.board is None) == bool(frame["missing"])
        assert (
            editor.board is None
            or eval(repr(editor.board), vars(fc) | {"Rules": fc.Rules}) == editor.board
        )


@pytest.mark.parametrize(
    ("pile", "text", "cause"),
    [
        ("1", "KS ZZ", "not a card"),
        ("1", "KS KS", "typed twice"),
        ("a", "KS QS", "only one"),
        ("9", "KS", "no column"),
    ],
)
def test_bad_typing_changes_nothing(pile, text, cause):
    editor = fc.BoardEditor(617)
    assert cause in tell(editor, do="type", pile=pile, text=text)["refusal"]
    assert editor.board == fc.deal(617)


def test_the_last_position_is_offered_after_a_restart():
    tell(first := fc.BoardEditor(rules=fc.SEAHAVEN), do="type", pile="10", text="KS QS")
    second = fc.BoardEditor()
    assert second._frame["canRestore"]
    tell(second, do="restore")
    assert second._frame["piles"] == first._frame["piles"]


def test_a_table_opens_the_editor_and_asks_before_it_leaves_a_game():
    table = fc.Table(617)
    table.game.play("83")
    tell(table, do="editor")
    tell(table._child, do="fill")
    tell(table, do="back")
    tell(table, do="editor")
    board = table._child.board
    assert "question" in tell(table._child, do="play")["data"]
    tell(table._child, do="play", choice="keep")
    assert (table.game.board, table._child) == (board, None)
    wait_for_jobs()
