import json

import freecell_widget as fc


def test_the_game_is_live_in_both_directions():
    table = fc.Table(617)
    answers = []
    table.send = answers.append
    table._on_message(table, {"do": "move", "card": "JD", "to": "c", "id": "x", "revision": 1})
    assert answers == [{"ack": "x", "revision": 2}]
    assert str(table.game.line) == "1c"
    table.game.play("83")
    assert table._frame["piles"]["3"][-1] == "QH"
    assert table._frame["moves"] == [{"card": "QH", "to": "3"}]
    table.autoplay = True
    assert table.game.autoplay
    table.game.autoplay = False
    assert not table.autoplay


def test_a_closed_or_redealt_table_lets_go_of_its_game():
    table = fc.Table(617)
    first = table.game
    table.game = 1
    second = table.game
    table.close()
    frame = table._frame
    first.play("1a")
    second.play("1a")
    assert table._frame == frame


def test_a_table_sends_little_but_files_that_all_tables_share():
    first, second = fc.Table(617), fc.Table(1)
    assert first._files == second._files
    assert sum(len(file.text.encode()) for file in first._files.values()) < 200_000
    assert len(json.dumps(second.get_state()).encode()) < 20_000


def test_four_colours_are_remembered_for_studies_and_the_editor_too():
    fc.Table(1).four_colour = True
    assert (fc.StudyBoard(1).four_colour, fc.BoardEditor().four_colour) == (True, True)
    assert not fc.StudyBoard(1, four_colour=False).four_colour
