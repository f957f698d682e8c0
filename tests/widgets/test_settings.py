"""A player's settings hold on every widget, and in every game."""

import base64

import pytest

import freecell_widget as fc
from freecell_widget.storage.store import Store

from ..controllers.helpers import tell

OTHERS = {
    "table": lambda: fc.Table(2),
    "lesson": lambda: fc.Lesson("kings"),
    "stepper": lambda: fc.Stepper(fc.Line(1, "6a")),
    "editor": lambda: fc.BoardEditor(1),
    "study": lambda: fc.StudyBoard(1),
}


@pytest.mark.parametrize("name", OTHERS)
def test_a_change_reaches_open_widgets_and_later_ones(name):
    table, other = fc.Table(1), OTHERS[name]()
    table.left_handed = table.four_colour = True
    later = OTHERS[name]()
    assert [(w.left_handed, w.four_colour) for w in (other, later)] == [(True, True)] * 2
    table.left_handed = False
    assert (other.left_handed, later.left_handed) == (False, False)


def test_changes_go_both_ways_but_not_over_an_argument_or_to_another_store(tmp_path):
    first, second = fc.Table(1), fc.Table(2)
    apart = [fc.Table(3, autoplay=False), fc.Table(3, store=None), fc.Table(3, store=tmp_path)]
    first.autoplay, second.player = True, "expert"
    assert (second.game.autoplay, first.player) == (True, "expert")
    assert [table.autoplay for table in apart] == [False] * 3
    second.autoplay = False
    assert not first.game.autoplay


def test_a_change_by_another_kernel_arrives_when_the_table_comes_into_sight():
    table = fc.Table(1)
    Store.open(True).save_setting("sound", True)
    tell(table, do="visible", visible=True)
    assert table.sound


def test_the_coach_of_one_table_does_not_help_on_another():
    first, second = fc.Table(1), fc.Table(2)
    first.coach = True
    tell(second, do="visible", visible=True)
    assert not second.coach
    first.close()


def test_a_change_neither_reorders_the_games_nor_reaches_a_closed_table():
    tables = [fc.Table(number) for number in (1, 2, 3)]
    for table in tables:
        table.game.play("1a")
    tables[2].close()
    fc.Table(4).autoplay = True
    assert [table.game.autoplay for table in tables] == [True, True, False]
    assert fc.Table.resume().game.start == fc.deal(3)


@pytest.mark.parametrize("chosen", [True, False])
def test_a_game_that_is_taken_up_again_has_the_players_autoplay(chosen, tmp_path):
    old = fc.Game(1, autoplay=not chosen, store=True)
    old.play("1a")
    old.save(tmp_path / "game")
    assert fc.Table.resume(autoplay=chosen).autoplay == chosen
    Store.open(True).save_setting("autoplay", chosen)
    table, editor = fc.Table(2), fc.BoardEditor(1)
    tell(editor, do="continue", save=editor._frame["unfinished"][0]["save"])
    tell(table, do="continue", save=tell(table, do="unfinished")["data"]["games"][0]["save"])
    assert (table.game.move_count, table.autoplay, editor._child.autoplay) == (1, chosen, chosen)
    file = base64.b64encode((tmp_path / "game").read_bytes()).decode()
    assert "refusal" not in tell(table, do="openFile", data=file)
    assert table.autoplay == chosen


def test_without_a_choice_the_autoplay_of_a_continued_game_stays_on():
    fc.Table(1, autoplay=True).game.play("1a")
    table = fc.Table.resume()
    tell(table, do="dealLevel", level="easy", choice="keep")
    assert (table.game.move_count, table.autoplay) == (0, True)


def test_a_practice_table_has_the_players_settings_and_saves_no_argument():
    table, stepper = fc.Table(1), fc.Stepper(fc.Line(1, "6a"), left_handed=True)
    table.autoplay = table.sound = True
    tell(stepper, do="practise", index=1, step=0)
    practice = stepper.table
    assert (practice.autoplay, practice.sound, practice.left_handed) == (True, True, True)
    assert (table.left_handed, fc.Table(1).left_handed) == (False, False)
