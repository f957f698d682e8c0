import io
import json
import re
import sys

import pytest

import freecell_widget as fc
from freecell_widget.cli import main

from .advice.other_app import APPS, follow
from .screenshots.drawing import FRESH, our_own, saved


@pytest.fixture
def run(capsys, monkeypatch):
    def run(command, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        code = main(command.split())
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("game", ["--rules seahaven", "--cells 3", "--rules eight-off --cells 6"])
def test_deal_solve_and_check_make_a_pipeline(run, form, game):
    board = run(f"deal 6 {game} --format {form}")[1]
    code, solution, _ = run(f"solve {game}", board)
    assert code == 0
    assert run(f"check 6 {game}", solution)[:2] == (
        0,
        solution.split("\n")[0].split(". ")[1].replace("Solved", "It wins") + "\n",
    )


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    ("game", "options", "name", "verdict"),
    [
        ("--cells 2", "", "FreeCell (2 cells)", "unsolvable"),
        ("--cells 2", "--cells 4", "FreeCell", "solved"),
        ("--cells 2", "--rules freecell", "FreeCell", "solved"),
        ("--rules bakers --cells 1", "--columns 8", "Baker's Game (1 cell)", "unsolvable"),
        ("--rules bakers", "--cells 0", "Baker's Game (0 cells)", "unsolvable"),
    ],
)
def test_a_deal_keeps_its_rules_but_for_what_options_name(
    run, tmp_path, form, game, options, name, verdict
):
    board = run(f"deal 617 {game} --format {form}")[1]
    result = json.loads(run(f"solve {options} --goal fast --format json", board)[1])
    (path := tmp_path / "boards.txt").write_text(board)
    (row,) = json.loads(run(f"survey {path} {options} --workers 1 --format json")[1])
    assert (result["rules"], result["verdict"]) == (row["rules"], row["verdict"]) == (name, verdict)


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_a_solution_in_any_format_can_be_checked(run, form):
    assert run("check 617", run(f"solve 617 --goal fast --format {form}")[1])[0] == 0
    if form != "text":
        assert run("check 1", run(f"check 1 --format {form}", "6a 6b")[1]) == run(
            "check 1", "6a 6b"
        )


@pytest.mark.parametrize(
    ("command", "given", "code", "words"),
    [
        ("solve 11982", "", 1, "Unsolvable"),
        ("solve 11982 --max-states 9", "", 3, "Unknown"),
        ("grade 1", "", 0, "Hard. It can be won with 3"),
        ("grade 11982 --format csv", "", 1, "unsolvable,5,5,5"),
        ("check 1", "6a", 1, "has not won"),
        ("check 1", "6a 6a", 2, "Move 2 (6a)"),
        ("check 1", '{"verdict": "unknown", "solution": null}', 2, "no moves"),
        ("solve", "no board", 2, "The forms read"),
        ("solve missing.txt", "", 2, "Cannot read the file"),
        ("deal 0", "", 2, "deal number"),
        ("deal 1 --cells 99", "", 2, "from 0 to 10"),
        ("survey 5-1", "", 2, "range"),
        ("survey 1-8000000000", "", 2, "at most"),
        ("survey - --grade", "1-2\n11982", 0, "11982,FreeCell,unsolvable,unsolvable,5"),
        ("survey 11982 --max-states 9", "", 3, "unknown"),
    ],
)
def test_exit_codes_and_messages(run, command, given, code, words):
    got, out, err = run(command, given)
    assert got == code
    assert words in (err if code == 2 else out)


def test_json_is_for_scripts(run):
    result = json.loads(run("solve 2 --goal optimal --format json")[1])
    assert (result["verdict"], result["steps"], result["optimal"]) == ("solved", 75, True)
    assert fc.read_line(result["solution"], 2).end.is_won
    assert [row["deal"] for row in json.loads(run("survey 3-4 9 --format json")[1])] == [3, 4, 9]


@pytest.mark.parametrize("command", ["deal", "solve", "check", "grade", "survey", "lab"])
def test_help_has_an_example(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"example:\n  freecell {command} " in capsys.readouterr().out


def test_deal_numbers_may_come_from_a_windows_shell(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("7\r\n".encode("utf-16"))))
    assert main(["survey", "-", "--workers", "1"]) == 0
    assert "7,FreeCell,solved" in capsys.readouterr().out


@pytest.mark.parametrize(
    "error", [MemoryError(), RuntimeError("two\nlines"), ChildProcessError("x")]
)
def test_a_crash_has_a_code_of_its_own_and_one_line(run, monkeypatch, error):
    def crash(*arguments, **options):
        raise error

    monkeypatch.setattr("freecell_widget.cli.commands.solve", crash)
    code, _, message = run("solve 1")
    assert (code, message.count("\n"), type(error).__name__ in message) == (4, 1, True)


def test_a_terminal_gets_words_and_a_pipe_gets_notation(run, monkeypatch):
    board = fc.solve(25904).solution.boards[5]
    piped = run("solve", str(board))[1]
    assert piped.startswith("# FreeCell. Solved in")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run("solve --format text", str(board))[1] == piped
    code, words, _ = run("solve", str(board))
    assert (code, words.partition("\n")[0]) == (0, "Yes, this position can be won.")
    turns = re.findall(
        r"^(?: +\d+\. (?:Cell|Column \d) +|(?=Send .*\.))(.*(?:\n {16}.*)*)", words, re.M
    )
    *_, end = follow(board, [" ".join(turn.split()) for turn in turns], APPS["safe"])
    assert not end.cards


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ("--format words", 1, "No, your position cannot be won. Every line was tried. The A♣"),
        ("--format words", 1, "add --earlier"),
        ("--earlier 1206", 1, "Undo until the Q♥ is back on the K♦ in column 2."),
        ("--earlier 1207", 2, "did not come from deal 1207"),
        ("--earlier 1206 --format json", 2, "only with --format words"),
        ("--earlier -", 2, "Only one of the two"),
    ],
)
def test_a_lost_position_is_told_why_and_how_to_go_back(run, options, code, words):
    got, out, err = run(f"solve {options}", str(fc.Line(1206, "2a 2b 2c 1d").end))
    assert got == code
    assert words in " ".join((err if code == 2 else out).split())


def test_a_screenshot_is_solved_from_a_file_or_a_pipe(run, tmp_path, monkeypatch, capsys):
    (path := tmp_path / "shot.png").write_bytes(saved(our_own(FRESH)))
    assert run(f"solve {path} --format words")[1].startswith("Yes, deal 617 can be won.")
    notation = run("solve 617")[1]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert (main(["solve"]), capsys.readouterr().out) == (0, notation)
    path.write_bytes(saved(our_own(FRESH).crop((0, 0, 40, 40))))
    assert run(f"solve {path}")[:2] == (2, "")
