"""Remake the pictures in docs/images, or those that are named. Widgets are in a real JupyterLab."""

import base64
import io
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from PIL import Image

import freecell_widget as fc

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/images"
sys.path.insert(0, str(ROOT))

from tests.browser.lab import Notebook, TableView, scratch_notebook  # noqa: E402
from tests.browser.pages import PHONE, PYODIDE, Tab  # noqa: E402
from tests.screenshots import drawing  # noqa: E402

DEAL = 46
FRAME_SECONDS, SHOWN_MS = 0.09, 60  # a recording slows the browser, so it is shown faster
SMALL = "fc.search(list(fc.SMALL_DEALS)[1], algorithm='astar', heuristic=fc.heuristics.{})"
REVIEW = "fc.review(fc.Line(1206, '2a 2b 2c'))"
TITLE = "study.chapters[0].tags['Title'] = 'One park too many'"
# Each picture has the code of a widget, and the keys that are pressed on it.
SHOTS = {
    "table": ("fc.Table(1206, store=None)", "h"),
    "lesson": ("fc.Lesson('columns', store=None)", ""),
    "study": (f"study = {REVIEW}.to_study()\n{TITLE}\nfc.StudyBoard(study)", "ArrowRight " * 3),
    "stepper": ("fc.Stepper(617, index=3)", ""),
    "search": ("fc.SearchExplorer(fc.solve(617, goal='fast', trace=True))", ""),
    "comparison": (
        f"fc.SearchExplorer([{SMALL.format('cards_left')}, {SMALL.format('blockers')}])",
        "",
    ),
    "review": (REVIEW, ""),
}
# A recording has no mouse pointer, so a dot follows it.
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 9999; width: 16px; height: 16px; margin: -8px;
        border-radius: 50%; background: #1d232b99; outline: 2px solid #fff; pointer-events: none`;
    addEventListener("pointermove", ({ x, y }) => {
        Object.assign(dot.style, { left: `${x}px`, top: `${y}px` });
    }, true);
}"""


def plots() -> None:
    figure = Figure((13, 4), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(4, 5))
    fc.plot.levels(ax=left)
    games = fc.BAKERS_GAME, fc.SEAHAVEN, fc.EIGHT_OFF
    others = [fc.survey(range(1, 501), rules=r, grade=True, max_states=10**6) for r in games]
    fc.plot.win_rate([fc.survey(range(1, 32_001), grade=True), *others], ax=right)
    figure.savefig(IMAGES / "difficulty.png")
    fc.plot.predictors().figure.savefig(IMAGES / "predictors.png")


def shoot(notebook: Notebook, name: str) -> None:
    code, keys = SHOTS[name]
    view = notebook.show(code, ".fc-widget")
    view.root.locator(".fc-card:visible").first.wait_for()
    if name == "lesson":
        view.button("Exercise 1").click()
    view.keys(*keys.split())
    notebook.page.wait_for_timeout(3_000)
    view.root.evaluate("root => root.blur()")
    view.root.screenshot(path=IMAGES / f"{name}.png")


def phone(notebook: Notebook) -> None:
    """Show the teacher's homework as a published page, upright and sideways."""
    mine = fc.Puzzle(
        fc.deal(1206).play("2a 2b"), "Two cells are full. Take care.", title="From Tuesday"
    )
    homework = fc.ProblemSet(
        [mine, *fc.puzzles("way-out", "easy").id[:3]], title="Week 1", store=None
    )
    picture = Image.new("RGBA", (1_190, 740))
    with tempfile.TemporaryDirectory() as folder:
        fc.publish(homework, page := Path(folder, "page.html"), pyodide=PYODIDE)
        tab = Tab(notebook.page.context.browser.new_context(**PHONE), page.as_uri()).loaded()
        tab.table.root.get_by_label("Your name").fill("Ada")
        tab.table.button("Start").click()
        tab.table.button("Change student").wait_for()
        tab.page.evaluate("scrollTo(0, 0)")
        picture.paste(Image.open(io.BytesIO(tab.page.screenshot())))
        tab.page.set_viewport_size({"width": 760, "height": 360})
        tab.page.emulate_media(color_scheme="dark")
        tab.table.keys(*"32")
        tab.page.wait_for_timeout(2_000)
        picture.paste(Image.open(io.BytesIO(tab.page.screenshot())), (430, 190))
    picture.save(IMAGES / "phone.png")


def answer(notebook: Notebook) -> None:
    """Show a plan, and the way back from a lost position, on a phone."""
    picture = Image.new("RGBA", (820, 740))
    for left, board in (0, fc.deal(1206).play("2a")), (430, fc.deal(1206).play("2a 2b 2c 1d")):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.html")
            fc.publish(fc.BoardEditor(board, store=None), page, pyodide=PYODIDE, title="FreeCell")
            tab = Tab(notebook.page.context.browser.new_context(**PHONE), page.as_uri()).loaded()
            editor = TableView(tab.page.locator(".freecell-editor"))
            editor.button("Can it be won?").click()
            if left:
                editor.root.get_by_label("Deal number").fill("1206")
                editor.button("Use this deal").click()
            editor.button("Show the plan from here" if left else "Next").wait_for()
            tab.page.evaluate("scrollTo(0, 0)")
            tab.page.wait_for_timeout(1_000)
            picture.paste(Image.open(io.BytesIO(tab.page.screenshot())), (left, 0))
    picture.save(IMAGES / "answer.png")


def screenshot(notebook: Notebook) -> None:
    """Show a screenshot that the tests' code has drawn, and below it the answer that it gets."""
    game = fc.Game(25904, autoplay=True)
    for _ in range(6):
        game.play(game.hint().move)
    shot = drawing.screenshot(game.board, drawing.Style(serif=True, felt="#27476e"))
    editor = notebook.show("fc.BoardEditor(store=None)", ".freecell-editor")
    with notebook.page.expect_file_chooser() as chooser:
        editor.button("Choose a screenshot").click()
    file = {"name": "shot.png", "mimeType": "image/png", "buffer": drawing.saved(shot)}
    chooser.value.set_files(file)
    editor.button("Can it be won?").click()
    editor.button("Next").wait_for()
    notebook.page.wait_for_timeout(2_000)
    editor.root.evaluate("root => root.blur()")
    below = Image.open(io.BytesIO(editor.root.screenshot()))
    shot = shot.crop((0, 0, shot.width, shot.width * 5 // 6))
    shot.thumbnail((below.width, 260))
    picture = Image.new("RGBA", (below.width, shot.height + 15 + below.height))
    picture.paste(shot, ((below.width - shot.width) // 2, 0))
    picture.paste(below, (0, shot.height + 15))
    picture.save(IMAGES / "screenshot.png")


@contextmanager
def recording(table: TableView, path: Path) -> Iterator[None]:
    """Save what happens on the table as a GIF."""
    tools, shots = table.page.context.new_cdp_session(table.page), []

    def keep(shot: dict[str, Any]) -> None:
        tools.send("Page.screencastFrameAck", {"sessionId": shot["sessionId"]})
        shots.append((shot["metadata"]["timestamp"], shot["data"]))

    tools.on("Page.screencastFrame", keep)
    tools.send("Page.startScreencast", {"format": "png"})
    yield
    tools.send("Page.stopScreencast")
    x, y, width, height = table.root.bounding_box().values()
    ticks = sorted({round(time / FRAME_SECONDS): data for time, data in sorted(shots)}.items())
    frames = [
        Image.open(io.BytesIO(base64.b64decode(data)))
        .convert("RGB")
        .crop((x, y, x + width, y + height))
        for _, data in ticks
    ]
    pauses = [SHOWN_MS * (b - a) for (a, _), (b, _) in pairwise(ticks)]
    # One palette for all frames, so that the file need hold only what changes.
    sample = Image.new("RGB", (frames[0].width, 8 * frames[0].height))
    for row in range(8):
        sample.paste(frames[row * (len(frames) - 1) // 7], (0, row * frames[0].height))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=[*pauses, 2_000], loop=0)


def play(notebook: Notebook) -> None:
    """Win a game with the mouse, asking for one hint on the way."""
    table, page = notebook.table(f"{DEAL}, autoplay=True"), notebook.page
    page.evaluate(POINTER)
    page.wait_for_timeout(1_000)  # The cell's output is still moving into place.
    game = fc.Game(DEAL, autoplay=True)
    with recording(table, IMAGES / "play.gif"):
        page.mouse.move(*table.spot("a"))
        page.wait_for_timeout(800)
        while not game.can_finish:
            if game.move_count == 2:
                table.button("Hint").click(delay=100)
                page.wait_for_timeout(1_600)
            board, move = game.board, game.hint().move
            card, onto = board.piles[move.source][-move.count], board.piles.get(move.target)
            target = str(onto[-1]) if onto else move.target
            page.mouse.move(*table.spot(str(card)), steps=6)
            if target == "h":
                page.mouse.dblclick(*table.spot(str(card)))
            else:
                page.mouse.down()
                to_x, to_y = table.spot(target)
                page.mouse.move(to_x, to_y + (28 if onto else 0), steps=12)
                page.mouse.up()
            game.play(move)
            table.expect_board(game.board)
            page.wait_for_timeout(300)
        table.button("Finish").click()
        table.root.locator(".fc-banner").wait_for()
        page.wait_for_timeout(3_400)


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["plots", *SHOTS, "screenshot", "phone", "answer", "play"]
    if "plots" in wanted:
        plots()
    with scratch_notebook(has_touch=False, viewport={"width": 1280, "height": 1100}) as notebook:
        for name in filter(SHOTS.__contains__, wanted):
            shoot(notebook, name)
        for make in screenshot, phone, answer:
            if make.__name__ in wanted:
                make(notebook)
        if "play" in wanted:
            notebook.page.set_viewport_size({"width": 900, "height": 820})
            play(notebook)
