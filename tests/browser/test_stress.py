"""The table under a storm of gestures, and fifty tables coming and going."""

import random

from playwright.sync_api import expect

import freecell_widget as fc

KEYS = [*"12345678qwer" * 3, "z", "z", "z", "Shift+Z", "c", "Enter", "Escape", " "]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
# It plays too, so that gestures meet a position that has changed under them.
BUSY_CELL = """
import os, random, time
dice = random.Random(0)
while not os.path.exists({signal!r}):
    with table.game.lock:
        moves = table.game.board.legal_moves()
        table.game.play(dice.choice(moves)) if moves else table.game.undo(3)
    time.sleep(0.4)
"""
ASTRAY = """root => [...root.querySelectorAll("[data-card]")].filter(card => {
    const [at, pile] = [card, card.parentElement].map(e => e.getBoundingClientRect());
    return Math.abs(at.left - pile.left) > 2 || at.top < pile.top - 12 || at.top > pile.bottom;
}).map(card => card.dataset.card)"""


def gesture(page, dice, piles):
    def spot():
        box = dice.choice(piles)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * dice.uniform(0.05, 0.8)

    match dice.choices(["key", "click", "double click", "drag"], [10, 6, 1, 3]):
        case ["key"]:
            page.keyboard.press(dice.choice(KEYS))
        case ["click"]:
            page.mouse.click(*spot())
        case ["double click"]:
            page.mouse.dblclick(*spot())
        case ["drag"]:
            page.mouse.move(*spot())
            page.mouse.down()
            page.mouse.move(*spot())
            if dice.random() < 0.1:
                page.keyboard.press(dice.choice(KEYS))
            page.mouse.up()


def test_two_thousand_random_gestures_leave_page_and_game_in_agreement(notebook, tmp_path):
    notebook.page.set_viewport_size({"width": 600, "height": 900})  # which is quicker to paint
    table, dice = notebook.table("2, autoplay=True"), random.Random(1)
    piles = [pile.bounding_box() for pile in table.root.locator("[data-pile]").all()]
    revision = 0
    for turn in range(8):
        signal, busy = tmp_path / str(turn), turn % 2
        notebook.python(f"setattr(table, 'game', {turn + 3})")
        if busy:
            notebook.start(BUSY_CELL.format(signal=str(signal)))
        table.root.focus()
        try:
            for _ in range(250):
                gesture(notebook.page, dice, piles)
        finally:
            signal.touch()
        notebook.python("None")
        table.settle()
        before, revision = revision, notebook.python("table._frame['revision']")
        assert revision - before > (1 if busy else 10), "the gestures did next to nothing"
        expect(table.root).to_have_attribute("data-revision", str(revision))
        board, count = notebook.python("(str(table.game.board), table.game.move_count)")
        table.expect_board(fc.read_board(board))
        table.settle()
        expect(table.root.locator(".fc-status")).to_contain_text(f"{count} move")
        assert table.root.evaluate(ASTRAY) == []
        expect(table.message).not_to_contain_text("went wrong")


def test_fifty_closed_tables_leave_nothing_in_the_page(notebook):
    page = notebook.page
    tools = page.context.new_cdp_session(page)

    def census(tables):
        notebook.run(
            f"import freecell_widget as fc\ntables = [fc.Table(1) for _ in range({tables})]\n"
            "display(*tables)"
        )
        expect(page.locator(".freecell-table")).to_have_count(tables)
        notebook.python("[table.close() for table in tables]")
        expect(page.locator(".freecell-table")).to_have_count(0)
        notebook.run("pass")
        page.wait_for_timeout(500)
        for _ in range(3):
            tools.send("HeapProfiler.collectGarbage")
        counts = tools.send("Memory.getDOMCounters")
        return counts["jsEventListeners"], counts["nodes"]

    (listeners, nodes), (listeners_after, nodes_after) = census(1), census(50)
    assert listeners_after - listeners < 25
    assert nodes_after - nodes < 500
