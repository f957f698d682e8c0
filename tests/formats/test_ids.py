"""Stores and checkpoints know a variant's board by these ids, so they never change."""

from types import SimpleNamespace

import freecell_widget as fc
from freecell_widget.course.training import mistake_id
from freecell_widget.grading.survey_deals import checked_deals


def test_a_variants_board_keeps_its_ids():
    board = fc.deal(1, rules=fc.BAKERS_GAME).play("1a")
    assert mistake_id(SimpleNamespace(board=board)) == "mistake 6178686e207a"
    assert checked_deals([board], fc.FREECELL).keys.tolist() == [4678743863720498334]
