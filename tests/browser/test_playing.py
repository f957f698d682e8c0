"""Playing on the table, in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.model.rules import CELL_NAMES

from ..positions import layout
from .lab import eventually


def until_finish(number):
    """The boards and moves of a solution, up to where one action finishes the game."""
    line = fc.solve(number).solution
    for board, move in zip(line.boards, line.moves, strict=False):
        if fc.Game(board).can_finish:
            return
        yield board, move


def test_a_whole_game_by_mouse(notebook):
    table = notebook.table("3")
    heights, steps = set(), list(until_finish(3))
    for index, (board, move) in enumerate(steps):
        card = str(board.piles[move.source][-move.count])
        if move.target == "h" and index % 3:
            notebook.page.mouse.dblclick(*table.spot(card))
        elif index % 2:
            table.drag(card, move.target)
        else:
            table.click(card, move.target)
        table.expect_board(board.play(move))
        table.settle()
        heights.add(table.root.bounding_box()["height"])
    table.button("Finish").click()
    moves = sum(move.target != "h" for _, move in steps)
    expect(table.root.locator(".fc-banner")).to_contain_text(f"You won!{moves} moves")
    assert notebook.python("table.game.board.is_won")
    assert heights == {table.root.bounding_box()["height"]}


def test_a_whole_game_by_keyboard_alone_typed_ahead_of_the_kernel(notebook):
    table = notebook.table("617")
    before, keys = notebook.cells(), []
    names = dict(zip(CELL_NAMES, "qwer", strict=False)) | {"h": "Enter"}
    for board, move in until_finish(617):
        presses = 1 if board.piles.get(move.target) else move.count
        keys += [names.get(move.source, move.source)] * presses + [
            names.get(move.target, move.target)
        ]
    table.keys(*keys, "Enter")
    expect(table.root.locator(".fc-banner")).to_be_visible()
    assert notebook.python("table.game.board.is_won")
    assert notebook.cells() == before


def test_arrows_and_space_reach_everything_and_are_announced(notebook):
    table = notebook.table("617")
    table.keys("ArrowRight", "ArrowLeft", "Space")
    expect(table.root.locator(".fc-spoken")).to_contain_text("Holding queen of hearts")
    table.keys("ArrowUp", "ArrowRight", "Space")
    table.expect_board(fc.deal(617).play("8a"))
    expect(table.root.locator(".fc-spoken")).to_have_text("queen of hearts to cell a.")
    expect(table.root.get_by_role("group", name="cell a, queen of hearts on top")).to_be_visible()


def test_a_tap_reaches_each_of_three_destinations(notebook):
    board = layout("2C 8H", "9S", "9C", "2D", "2H", "2S", rules=fc.Rules(cells=0))
    table = notebook.table(f"fc.{board!r}".replace("rules=", "rules=fc."))
    for pile in "237":
        notebook.page.touchscreen.tap(*table.spot("8H"))
        assert table.framed() == ["2", "3", "7"]
        notebook.page.touchscreen.tap(*table.spot(pile))
        table.expect_board(board.play("1" + pile))
        table.button("Undo").tap()
        table.expect_board(board)
        table.settle()


def test_a_finger_drags_and_double_taps(notebook):
    table = notebook.table("1")
    notebook.python("table.game.play('6a')")
    table.expect_board(fc.deal(1).play("6a"))
    table.settle()
    device = notebook.page.context.new_cdp_session(notebook.page)
    (x, y), (to_x, to_y) = table.spot("2C"), table.spot("d")
    track = [("touchStart", x, y), ("touchMove", x, y - 40), ("touchMove", to_x, to_y)]
    for kind, x, y in track:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    table.expect_board(fc.deal(1).play("6a 6d"))
    table.settle()
    ace = table.spot("AC")
    notebook.page.touchscreen.tap(*ace)
    notebook.page.touchscreen.tap(*ace)
    table.expect_board(fc.deal(1).play("6a 6d 6h"))


def test_a_refusal_says_why_and_puts_the_card_back(notebook):
    table = notebook.table("617")
    home = table.spot("JD")
    table.drag("JD", "2")
    expect(table.message).to_have_text("The K♠ takes a red queen, not the J♦.")
    assert table.spot("JD") == home
    table.click("7D")
    expect(table.message).to_contain_text("The 7♦ is covered")
    assert notebook.python("table.game.move_count") == 0


def test_a_hint_has_an_arrow_and_a_sentence(notebook):
    table = notebook.table("617")
    table.button("Hint").click()
    hint = fc.Game(617).hint()
    expect(table.message).to_have_text(f"{hint.plan} {hint.reason}")
    expect(table.root.locator(".fc-arrow path")).to_be_visible()
    notebook.python(f"table.game.play('{hint.move}')")
    expect(table.root.locator(".fc-arrow path")).to_be_hidden()


def test_a_lost_position_offers_the_way_back(notebook):
    game = fc.Game(617)
    game.play("1a 2b 3c 5d")
    table = notebook.table("617")
    table.keys(*"1q2w3e5rh")
    hint = game.hint()
    expect(table.root.locator(".fc-mistake")).to_contain_text(f"{hint.text} {hint.reason}")
    table.button("Go back").click()
    game.undo(game.hint().undo_count)
    table.expect_board(game.board)


def test_no_legal_move_is_said_only_when_there_is_none(notebook):
    columns = ["AC 2C 3C 4C", "AD 2D 3D 4D", "AH 2H 3H 4H", "AS 2S 4S 3S"]
    rules = "fc.Rules(columns=4, cells=1, ranks=4, by_suit=True)"
    table = notebook.table(f"fc.Board({columns}, rules={rules})")
    expect(table.message).to_contain_text("This deal cannot be won")
    table.keys("1", "q")
    expect(table.message).to_contain_text("No legal move")


def test_one_undo_goes_back_across_autoplay(notebook):
    table = notebook.table("1")
    table.button("Settings").click()
    table.root.get_by_role("switch", name="Autoplay").check()
    table.root.get_by_role("switch", name="Sound").check()
    table.keys("Escape", *"6q6w")
    table.expect_board(fc.deal(1).play("6a 6b 6h 6h bh"))
    table.keys("z")
    table.expect_board(fc.deal(1).play("6a"))
    table.keys("Shift+Z")
    table.expect_board(fc.deal(1).play("6a 6b 6h 6h bh"))
    assert notebook.python("(table.autoplay, table.sound)") == (True, True)


def test_dealing_by_number_and_restarting(notebook):
    table = notebook.table("617")
    table.button("New game").click()
    table.root.get_by_label("Deal number").fill("11982")
    notebook.page.keyboard.press("Enter")
    table.expect_board(fc.deal(11982))
    table.settle()
    expect(table.root.locator(".fc-status")).to_contain_text("Deal 11982")
    table.keys(*"1qh")
    expect(table.message).to_contain_text("cannot be won: every line was tried")
    table.button("Restart").click()
    table.expect_board(fc.deal(11982))


def test_cards_glide_unless_motion_is_reduced(notebook):
    table = notebook.table("617")
    table.root.evaluate(
        """root => { const card = root.querySelector("[data-card=JD]"), animate = card.animate;
        root.glides = 0; card.animate = (...a) => (root.glides++, animate.apply(card, a)); }"""
    )
    notebook.page.emulate_media(reduced_motion="reduce")
    table.click("JD", "a")
    assert table.root.evaluate("root => root.glides") == 0
    notebook.page.emulate_media(reduced_motion="no-preference")
    table.click("JD", "b")
    assert table.root.evaluate("root => root.glides") > 0


def test_the_longest_column_fits_a_narrow_table(notebook):
    board = layout("2C 2D 3C 3D 4C 4D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H")
    notebook.page.set_viewport_size({"width": 360, "height": 900})
    table = notebook.table(f"fc.{board!r}")
    table.expect_board(board)
    outside = table.root.evaluate(
        """root => { const box = root.getBoundingClientRect();
        return [...root.querySelectorAll(".fc-card, .fc-toolbar button")].filter(part => {
            const { left, right, bottom, width } = part.getBoundingClientRect();
            if (!width) return false;
            return left < box.left || right > box.right || bottom > box.bottom - 32; }).length; }"""
    )
    right = table.root.evaluate("root => root.getBoundingClientRect().right")
    assert (outside, right <= 360) == (0, True)


def test_a_double_click_sends_a_card_home_while_another_is_held(notebook):
    table = notebook.table("fc.deal(1).play('6a 6b')")
    table.click("6S")
    notebook.page.mouse.dblclick(*table.spot("AC"))
    table.expect_board(fc.deal(1).play("6a 6b 6h"))
    expect(table.message).to_have_text("")


@pytest.mark.parametrize("widget", ["Stepper", "BoardEditor"])
def test_left_handed_reaches_another_widget_at_once(notebook, widget):
    table = notebook.show(f"display(table := fc.Table(1), fc.{widget}(1))")
    other = notebook.page.locator(".freecell-stepper, .freecell-editor")

    def is_left_handed():
        cell, home = (other.locator(f"[data-pile={p}]").first.bounding_box() for p in "ah")
        return home["x"] < cell["x"]

    table.button("Settings").click()
    for is_on in (True, False):
        table.root.get_by_label("Left-handed").set_checked(is_on)
        eventually(is_left_handed, lambda found, wanted=is_on: found == wanted)
