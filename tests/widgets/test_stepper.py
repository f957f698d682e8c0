import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

import freecell_widget as fc
from freecell_widget.viz import snapshots

from ..controllers.helpers import play_from, tell, wait_for_jobs


def test_it_takes_a_result_a_line_a_game_or_a_number():
    result, game = fc.solve(1, goal="natural"), fc.Game(1)
    game.play(result.solution)
    assert {fc.Stepper(s).line for s in (result, result.solution, game, 1)} == {result.solution}
    with pytest.raises(fc.FreeCellError, match=r"no solution to show\. Unsolvable"):
        fc.Stepper(11982)


def test_the_index_stays_within_the_line():
    stepper = fc.Stepper(fc.Line(1, "1a 2b"))
    with pytest.raises(fc.FreeCellError, match="from 0 to 2"):
        stepper.index = 3


def test_play_from_the_middle_of_a_run(home):
    stepper = fc.Stepper(617)
    at = next(at for at, move in enumerate(stepper.line) if move.count > 1)
    tell(stepper, do="practise", index=at, step=1)
    run = fc.Line(stepper.line.boards[at], stepper.line.moves[at]).expand()
    assert (stepper.table.game.board, stepper.table.game.assisted) == (run.boards[1], True)
    assert not home.exists()
    assert "no such position" in tell(stepper, do="practise", index=at, step=99)["refusal"]


@pytest.mark.parametrize("autoplay", [False, True])
def test_a_table_shows_the_solution_and_plays_on_from_it(autoplay):
    table, line = fc.Table(1, autoplay=autoplay), fc.solve(1, goal="natural").solution
    tell(table, do="solve")
    wait_for_jobs()
    assert (len(table._frame["replay"]["line"]["moves"]), table.game.assisted) == (
        len(line.moves),
        True,
    )
    play_from(table, 30)
    assert (table.game.board, table._frame["replay"]) == (line.boards[30], None)


def test_a_gif_has_frames_for_every_move(tmp_path):
    stepper = fc.Stepper(fc.Line(1, "6a 6b 6h"))
    stepper.save(tmp_path / "line.gif")
    with Image.open(tmp_path / "line.gif") as gif:
        first = gif.convert("RGB")
        gif.seek(gif.n_frames - 1)
        cell = 30, 60  # felt at first, and a card in the end
        assert (
            gif.n_frames,
            first.getpixel(cell)[0] < 80,
            gif.convert("RGB").getpixel((20, 90))[0] > 200,
        ) == (13, True, True)
    with pytest.raises(fc.FreeCellError, match="must end in"):
        stepper.save(tmp_path / "line.png")


def test_a_gif_names_its_deal_and_numbers_its_columns(tmp_path):
    def first_frame(start):
        fc.Stepper(fc.Line(start, "1a")).save(tmp_path / "line.gif")
        with Image.open(tmp_path / "line.gif") as gif:
            return np.array(gif.convert("L"), int)

    deal = fc.deal(1)
    numbered, nameless = first_frame(deal), first_frame(fc.Board(deal.columns))
    rows = np.flatnonzero((abs(numbered - nameless) > 60).any(axis=1))
    assert 0 < rows.min() < rows.max() < 30
    between_the_rows = numbered[132:145, 10:-10] > 150
    assert all(part.any() for part in np.array_split(between_the_rows, 8, axis=1))


def test_no_caption_of_a_short_deck_reaches_the_edge_of_the_gif(tmp_path):
    line = fc.solve(fc.deal(1, rules=fc.Rules(columns=4, cells=1, ranks=6))).solution
    fc.Stepper(line).save(tmp_path / "line.gif")
    heights = set()
    with Image.open(tmp_path / "line.gif") as gif:
        for frame in ImageSequence.Iterator(gif):
            white = frame.convert("L").point(lambda grey: 255 * (grey > 200))
            left, _, right, bottom = white.getbbox()
            assert min(left, gif.width - right, gif.height - bottom) > 8
            heights.add(bottom)
    assert len(heights) > 1, "No caption needed a second line."


@pytest.mark.parametrize("four_colour", [False, True])
def test_saved_pictures_have_the_colours_of_the_widget(four_colour, tmp_path):
    stepper = fc.Stepper(fc.Line(1, "6a"), four_colour=four_colour)
    stepper.save(tmp_path / "line.gif")
    for source in (tmp_path / "line.gif", io.BytesIO(stepper._snapshot().png)):
        with Image.open(source) as image:
            distance = np.abs(np.array(image.convert("RGB"), int) - (0xD9, 0x64, 0)).sum(axis=2)
        assert ((distance < 30).sum() > 200) == four_colour


def test_a_snapshot_has_its_text_where_matplotlib_keeps_its_fonts_elsewhere(monkeypatch):
    usual = snapshots.snapshot(fc.deal(1), "A title", "The A♣.")
    assert usual.png != snapshots.snapshot(fc.deal(1), "Another", "The A♣.").png
    monkeypatch.setattr(snapshots, "find_spec", lambda name: None)
    monkeypatch.setattr(snapshots, "font_path", snapshots.font_path.__wrapped__)
    assert snapshots.snapshot(fc.deal(1), "A title", "The A♣.") == usual


def test_the_short_line_is_one_request_away():
    stepper, table, short = fc.Stepper(1, index=80), fc.Table(1), fc.solve(1).solution
    tell(stepper, do="solve", short=True)
    assert (stepper.line, stepper.index, stepper._frame["line"]["goal"]) == (short, 0, "short")
    tell(table, do="solve", short=True)
    wait_for_jobs()
    assert len(table._frame["replay"]["line"]["moves"]) == len(short.moves)
    assert "does not understand" in tell(fc.Stepper(short), do="solve", short=False)["refusal"]


def test_a_line_stays_where_it_is_if_none_is_shorter():
    line = fc.solve(1, goal="natural").solution
    board = next(board for board in line.boards if fc.Game(board).can_finish)
    stepper, table = fc.Stepper(board, index=2), fc.Table(board)
    tell(stepper, do="solve", short=True)
    assert (stepper.index, stepper._frame["line"]["goal"]) == (2, "both")
    replays = []
    for short in (False, True):
        tell(table, do="solve", short=short)
        wait_for_jobs()
        replays.append((table._frame["replay"]["id"], table._frame["replay"]["line"]["goal"]))
    assert replays == [(1, "natural"), (1, "both")]
