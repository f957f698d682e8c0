import random
import shutil

import pytest

import freecell_widget as fc
from freecell_widget.controllers.study.controller import StudyController
from freecell_widget.model.tree import walk

from .helpers import tell, wait_for_jobs

TEXT = '[Deal "617"] {Aces first.} 83! {Good.} 53 (6a? {Too early.} 6b (7b 7c)) 6a'


def moves(board):
    return str(board.document.study).strip().split("\n\n")[-1]


def play(board, move):
    position = board.document.node.board
    card = position.piles[move[0]][-position.resolve(move).count]
    return tell(board, do="playFrom", node=board.frame["node"], card=str(card), to=move[1])


def node_id(board, line):
    (chapter,) = (chapter for chapter in board.frame["chapters"] if chapter["nodes"])
    lines = {-1: ""}
    for node in chapter["nodes"]:
        lines[node["id"]] = f"{lines[node['parent']]} {node['notation']}".strip()
    return next(id for id, text in lines.items() if text == line and id >= 0)


def test_a_study_is_annotated_pruned_and_taken_back():
    board = StudyController(fc.Line(617, "83 53"))
    tell(board, do="select", node=node_id(board, "83"))
    play(board, "6a")
    node = board.frame["node"]
    for text in ("Too", "Too early. "):
        tell(board, do="comment", node=node, text=text)
    tell(board, do="mark", node=node, mark="?")
    tell(board, do="draw", node=node, arrows="9D-TC", highlight="AS")
    assert moves(board) == "83 53 (6a? {Too early. [%arrow 9D-TC] [%highlight AS]})"
    tell(board, do="promote", node=node)
    assert moves(board).endswith("} (53)")
    kept = board.document.node
    tell(board, do="deleteNode", node=node)
    assert (moves(board), board.frame["node"]) == ("83 53", node_id(board, "83"))
    assert "no longer" in tell(board, do="comment", node=node, text="late")["refusal"]
    tell(board, do="undo")
    assert board.document.node is kept
    for _ in range(4):  # The typing was one edit.
        tell(board, do="undo")
    assert moves(board) == "83 53 (6a)"


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_are_saved_and_can_all_be_undone_and_redone(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "a.study"
    board = StudyController(TEXT, path)
    first = path.read_text("utf-8")
    for _ in range(60):
        chapters = board.frame["chapters"]
        node = rng.choice([n["id"] for c in chapters for n in c["nodes"]])
        chapter = rng.choice(chapters)["id"]
        tell(board, do="select", node=node)
        card, targets = rng.choice(list(board.frame["destinations"]["targets"].items()))
        intents = [{"do": "playFrom", "card": card, "to": to} for to in targets[:4]] + [
            {"do": "comment", "text": rng.choice(["", "{x}", "y" * 10_001])},
            {"do": "mark", "mark": rng.choice(["!", "?", "!!!"])},
            {"do": "addChapter", "title": "New", "text": rng.choice(["", "5", TEXT, "junk"])},
            {"do": "renameChapter", "title": str(rng.random())},
            {"do": "moveChapter", "place": rng.randrange(3)},
            *({"do": do} for do in ("promote", "deleteNode", "deleteChapter", "collect")),
        ]
        before = str(board.document.study)
        answer = tell(board, node=node, chapter=chapter, **rng.choice(intents))
        assert "error" not in answer
        assert "refusal" not in answer or str(board.document.study) == before
        assert path.read_text("utf-8") == str(board.document.study)
    last = path.read_text("utf-8")
    for do, can, text in (("undo", "canUndo", first), ("redo", "canRedo", last)):
        while board.frame[can]:
            tell(board, do=do)
        assert path.read_text("utf-8") == text


def test_a_file_that_changed_on_disk_is_never_overwritten(tmp_path):
    path = tmp_path / "a.study"
    path.write_text(TEXT)
    board = StudyController(path)
    tell(board, do="select", node=node_id(board, "83"))
    assert path.read_text() == TEXT
    path.write_text(theirs := TEXT.replace("Good", "Fine"))
    play(board, "1a")
    assert "a (copy).study" in board.frame["notice"]
    play(board, "2b")
    assert path.read_text() == theirs
    assert (tmp_path / "a (copy).study").read_text() == str(board.document.study)
    rerun = StudyController(1, path)
    assert ("Fine" in moves(rerun), "was there already" in rerun.frame["notice"]) == (True, True)


def test_edits_that_a_file_refuses_come_back_from_the_store(tmp_path):
    path = tmp_path / "a.study"
    path.write_text(TEXT)
    path.chmod(0o444)
    play(board := StudyController(path), "1a")
    assert "read-only" in board.frame["notice"]
    path.chmod(0o644)
    play(again := StudyController(path), "2a")
    assert "(1a) (2a)" in path.read_text()
    assert tell(again, do="drafts")["data"] == {"drafts": []}


def test_without_a_file_edits_come_back_and_starting_afresh_keeps_them():
    play(StudyController(617), "83")
    board = StudyController(617)
    assert (moves(board), board.frame["canReset"], moves(StudyController(1))) == ("83", True, "*")
    tell(board, do="afresh")
    assert moves(board) == moves(StudyController(617)) == "*"
    assert moves(StudyController(None)) == "83"
    (draft,) = tell(board, do="drafts")["data"]["drafts"]
    assert "question" in tell(board, do="deleteDraft", key=draft["key"])["data"]
    tell(board, do="openDraft", key=draft["key"])
    assert moves(board) == "83"


def test_a_study_that_is_shown_again_keeps_its_later_edits_too():
    study = fc.read_study(TEXT)
    first = StudyController(study)
    play(first, "1a")
    play(StudyController(study), "2a")
    study.chapters[0].root.comment = "From Python."
    first.take_outside_edits()
    assert str(StudyController(TEXT).document.study) == str(study)
    assert first.frame["notice"] == ""


def test_two_boards_do_not_overwrite_each_other():
    one, other = StudyController(617), StudyController(617)
    play(one, "1a")
    play(other, "2a")
    assert "kept apart" in other.frame["notice"]
    assert (moves(StudyController(617)), moves(StudyController(None))) == ("1a", "2a")


def test_a_board_says_when_nothing_is_saved(home):
    assert StudyController(617, store=None).frame["saved"] == "Edits are not saved"
    play(board := StudyController(617), "1a")
    shutil.rmtree(home)
    home.write_text("in the way")
    play(board, "2b")
    assert (board.frame["saved"], "cannot be used" in board.frame["notice"]) == (
        "Edits are not saved",
        True,
    )


@pytest.mark.parametrize("line", ["", "1a 1b", "83 53 6a"])
def test_every_line_of_the_analysis_keeps_the_win_and_is_added_as_shown(line):
    board = StudyController(start := fc.deal(617).play(line))
    board.set_analysing(True)
    wait_for_jobs()
    analysis = board.frame["analysis"]
    assert (analysis["verdict"], analysis["chance"]) == ("winning", fc.win_chance(start))
    for shown in analysis["candidates"]:
        found = fc.Line(start, shown["line"])
        assert fc.solve(found.end).verdict == "solved"
        assert shown["chance"] == fc.win_chance(found.boards[1])
    tell(board, do="addLine", index=len(analysis["candidates"]) - 1)
    assert (board.document.chapter.mainline, board.document.node.comment) == (found, shown["plan"])


def test_analysis_counts_as_help_for_a_game_under_way():
    (game := fc.Game(617)).play("1a 1b 1c")
    board = StudyController(game)
    board.go_to(list(walk(board.document.node))[-1])
    assert not game.assisted
    board.set_analysing(True)
    wait_for_jobs()
    assert (game.assisted, board.frame["analysis"]["verdict"]) == (True, "losing")


def test_practice_judges_guesses_and_adds_nothing():
    board = StudyController(TEXT)
    before = str(board.document.study)
    tell(board, do="practice", on=True)

    def guess(move):
        play(board, move)
        wait_for_jobs()
        return board.frame["practice"]["kind"], board.frame["practice"]["text"]

    assert guess("1a") == ("other", "That keeps the win too, but the study goes another way.")
    assert guess("83") == ("correct", "Right. Find the next move.")
    assert guess("6d") == ("wrong", "The study marks that as a mistake. Too early.")
    assert "Stop practising" in tell(board, do="collect")["refusal"]
    tell(board, do="reveal")
    assert guess("6c") == ("correct", "Right. That is the end of the line.")
    assert str(board.document.study) == before


def test_a_review_becomes_a_study_whose_practice_asks_for_the_better_move():
    review = fc.review(fc.Line(617, "1a 1b 1c 2d"))
    board = StudyController(review)
    chapter, note = board.document.chapter, review.notes[-1]
    (lost,) = (node for node in walk(chapter.root) if node.mark == "??")
    assert (chapter.mainline, lost.comment, lost.highlight) == (
        review.line,
        note.text,
        note.shut_in,
    )
    assert [node.move for node in lost.parent.variations[1:]][: len(note.better)] == list(
        note.better
    )
    board.go_to(lost.parent)
    tell(board, do="practice", on=True)
    play(board, "1c")
    wait_for_jobs()
    assert board.frame["practice"]["kind"] == "wrong"
    play(board, str(note.better[0]))
    assert board.frame["practice"]["kind"] == "correct"


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("nowhere.study", {}, "Cannot read the file"),
        (617, {"path": "page.html"}, "A page cannot be edited"),
        ([617], {}, "Expected a study"),
        (617, {"analysis": 1}, "True or False"),
    ],
)
def test_bad_arguments(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        fc.StudyBoard(source, **options)


def test_undo_never_erases_what_python_added():
    board = StudyController(fc.Line(617, "83"))
    tell(board, do="comment", node=board.frame["node"], text="Mine.")
    board.document.node.add_variation("6a")
    board.take_outside_edits()
    tell(board, do="undo")
    assert "(6a)" in moves(board)


def test_a_study_stays_the_callers_own_when_its_cell_is_run_again(tmp_path):
    for _ in range(2):
        study = fc.read_study(TEXT)
        assert fc.StudyBoard(study, path=tmp_path / "a.study").study is study
