"""A file's kind does not depend on the words in its comments and texts."""

import pytest

import freecell_widget as fc
from freecell_widget.cli import main
from freecell_widget.web.sources import read_source

WORDS = [
    "freecell-widget game",
    "freecell-widget game 3",
    "% freecell-widget study 1",
    '"format": "freecell-widget task"',
    '"format": "freecell-widget backup"',
    '[Deal "1"]',
    "[Deal 617]",
    "<!doctype html>",
]


@pytest.mark.parametrize("words", WORDS)
def test_words_within_a_file_do_not_change_its_kind(words, tmp_path):
    study, board, game, task = (tmp_path / name for name in ("study", "board", "game", "task"))
    study.write_text(f'% {words}\n[Deal "1"]\n6a {{See\n{words}\nfor more.}}')
    assert words in read_source(study).chapters[0].root.variations[0].comment
    with pytest.raises(fc.FreeCellError, match="This is a study"):
        fc.restore_backup(study, store=tmp_path)
    with pytest.raises(fc.FreeCellError, match="the study in it"):
        fc.Game(1).save(study)
    board.write_text(f"# {words}\n{fc.deal(2)}")
    assert read_source(board) == fc.deal(2)
    fc.Game(3).save(game)
    game.write_text(f"About {words}\n{game.read_text()}{words.replace('3', '')}\n")
    assert read_source(game).board == fc.deal(3)
    fc.Lesson(617, f"See\n{words}\n.", store=None).save(task)
    assert words in read_source(task).task.text


def test_a_board_may_have_a_title_in_brackets_and_a_mistyped_tag_is_named(tmp_path):
    (path := tmp_path / "mine").write_text(f"[Deal of the week]\n{fc.deal(2)}")
    assert read_source(path) == fc.deal(2)
    path.write_text("[Deal 617]\n83 53")
    with pytest.raises(fc.FreeCellError, match="This tag cannot be read"):
        read_source(path)


def test_a_file_that_makes_no_page_is_called_by_its_kind(tmp_path, capsys):
    fc.ProblemSet([1], store=None).hand_in(path := tmp_path / "ada.json", name="Ada")
    assert main(["publish", str(path), "--output", str(tmp_path / "out.html")]) == 2
    assert "The answer in" in capsys.readouterr().err
