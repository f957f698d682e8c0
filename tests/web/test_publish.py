import base64
import gzip
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.cli import main
from freecell_widget.controllers.intents import INTENTS
from freecell_widget.web import runtime
from freecell_widget.web.contents import contents_of
from freecell_widget.web.publish import _package

from ..browser.pages import PYODIDE

TESTS = Path(__file__).parents[1]
MARKUP = "</script><img src=x onerror=alert(1)>"


def data_of(path):
    texts = dict(re.findall(r'id="fc-(\w+)">([^<]*)<', path.read_text("utf-8")))
    data = json.loads(gzip.decompress(base64.b64decode(texts["data"])))
    return data | {name: texts[name] for name in ("package", "reader")}


def package_of(data):
    return zipfile.ZipFile(io.BytesIO(base64.b64decode(data["package"])))


@pytest.fixture
def published(tmp_path):
    def publish(source, **options):
        fc.publish(source, tmp_path / "page.html", **options)
        assert (tmp_path / "page.html").stat().st_size < 3_000_000
        return data_of(tmp_path / "page.html")

    return publish


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("fc.Table(617, coach=True)", "table"),
        ("fc.deal(1, rules=fc.SEAHAVEN).play('1a')", "table"),
        ("617", "table"),
        ("fc.Lesson()", "course"),
        ("fc.Lesson(1, 'Mine')", "task"),
        ("fc.Puzzle.generate(seed=1)", "task"),
        ("fc.Trainer('hold')", "trainer"),
        ("fc.ProblemSet(['cells'])", "problems"),
        ("fc.StudyBoard(1)", "study"),
        ("fc.review(fc.Line(617, '1a 1b 1c'))", "study"),
        ("fc.Stepper(617)", "line"),
        ("fc.solve(1)", "line"),
        ("fc.BoardEditor()", "editor"),
        ("'kings'", "course"),
        ("TESTS / 'course/problems-1.json'", "problems"),
        ("TESTS / 'course/task-1.json'", "task"),
        ("TESTS / 'formats/game-2.txt'", "table"),
        ("TESTS / 'formats/study-1.study'", "study"),
        ("Path(fc.__file__).parent / 'course/content/aces.study'", "course"),
    ],
)
def test_each_source_gives_a_page_with_a_preview(published, code, kind):
    data = published(eval(code))
    (section,) = data["sections"]
    assert section["kind"] == kind
    assert data["previews"][section["name"]][0]["state"]["_frame"]


def test_the_command_writes_the_whole_app(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["publish"]) == 0
    data = data_of(tmp_path / "freecell.html")
    assert [section["label"] for section in data["sections"]] == [
        "Play",
        "Daily",
        "Course",
        "Puzzles",
        "Solve",
    ]
    assert {p["state"]["_frame"]["status"]["level"] for p in data["previews"]["play"]} == {"normal"}
    assert (tmp_path / "freecell.html").stat().st_size < 3_000_000
    assert main(["publish", "missing.study"]) == 2
    assert "missing.study" in capsys.readouterr().err


def test_homework_has_no_solution_and_none_of_the_teachers_answers(published):
    problems = fc.ProblemSet(["cells", fc.puzzles().id[0]])
    untouched = published(problems)
    problems.game.play(fc.Lesson("cells").solution)
    assert published(problems) == untouched
    assert not [name for name in package_of(untouched).namelist() if "/content/" in name]
    (section,) = untouched["sections"]
    fields = {name for task in json.loads(section["content"]["text"])["problems"] for name in task}
    assert fields <= {
        *("title", "text", "goal", "max_moves", "played", "free_cells", "keep_win")
    } | {"highlight", "rules", "board"}


def test_only_a_page_that_takes_pictures_has_the_reader_and_keeps_it_apart(published):
    table, homework = published(617), published(fc.ProblemSet(["cells"]))
    assert (bool(table["reader"]), homework["reader"]) == (True, "")
    assert not [name for name in package_of(table).namelist() if name.endswith(".npz")]


def test_a_teachers_text_is_no_markup(published, tmp_path):
    published(fc.Puzzle(1, MARKUP, title=MARKUP))
    assert "<img" not in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "name", "options", "cause"),
    [
        (1, "page.study", {}, 'must end in ".html"'),
        ([1], "page.html", {}, "Expected a Table"),
        (True, "page.html", {}, "deal number"),
        (1, "page.html", {"title": 5}, "title must be text"),
        (1, "page.html", {"pyodide": "."}, "lacks pyodide.mjs, .* and numpy"),
        (1, "page.html", {"pyodide": 'https://host/"; script-src *'}, "address of a folder"),
        (1, "nowhere/page.html", {}, "Cannot save"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(source, name, options, cause, tmp_path):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.publish(source, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.external
def test_the_pinned_pyodide_is_the_one_that_is_tested():
    assert json.loads((PYODIDE / "package.json").read_text("utf-8"))["version"] == runtime.VERSION
    for file in runtime.CORE:
        assert runtime.described(file["name"], (PYODIDE / file["name"]).read_bytes()) == file
    lock = TESTS.parent / "js/node_modules/pyodide/pyodide-lock.json"
    numpy = json.loads(lock.read_text("utf-8"))["packages"]["numpy"]
    digest = base64.b64decode(runtime.NUMPY["integrity"].removeprefix("sha256-")).hex()
    assert (runtime.NUMPY["name"], digest) == (numpy["file_name"], numpy["sha256"])


@pytest.mark.external
@pytest.mark.parametrize("name", ["python_stdlib.zip", runtime.NUMPY["name"]])
def test_a_damaged_copy_of_pyodide_is_refused(tmp_path, name):
    (copy := tmp_path / "pyodide").mkdir()
    for path in PYODIDE.glob("py*"):
        (copy / path.name).symlink_to(path)
    for damaged in {name, runtime.NUMPY["name"]}:
        (copy / damaged).unlink(missing_ok=True)
        (copy / damaged).write_bytes(b"<html>Blocked</html>")
    with pytest.raises(fc.FreeCellError, match=f"{name} in .* is damaged"):
        fc.publish(1, tmp_path / "page.html", pyodide=copy)
    assert list(tmp_path.iterdir()) == [copy]


EARLY = """
import json, sys
from pathlib import Path
sys.path.insert(0, "package.zip")
from freecell_widget.jobs import runner, turns
from freecell_widget.web.contents import APP
from freecell_widget.web.dispatcher import Dispatcher
runner.IN_BROWSER, _ = True, turns.hold_jobs()
study = {"name": "study", "kind": "study", "content": {"text": '[Deal "617"] 83'}}
updates = []
post = lambda text, store: updates.append(json.loads(text))
host = Dispatcher([*APP.sections, study], Path("store"), post, id)
fields = dict(card="QH", to="a", level="easy", save="", node=0, index=1, name="undo", visible=True)
for model in ("play", "daily", "course", "puzzles", "study"):
    host.receive(json.dumps({"kind": "open", "model": model, "content": {}}))
    for do in sys.argv[1:]:
        content = {"do": do, "revision": host._models[model].controller.frame["revision"], **fields}
        host.receive(json.dumps({"kind": "message", "model": model, "content": content}))
        assert "error" not in updates[-1]["answers"][0]["answer"], (model, do, updates[-1])
assert not any("notice" in update for update in updates)
"""


def test_the_first_moves_need_only_the_pages_package_and_the_standard_library(published, tmp_path):
    (tmp_path / "package.zip").write_bytes(base64.b64decode(published(None)["package"]))
    early = [do for do, kind in INTENTS.items() if not kind.needs_solver]
    command = [sys.executable, "-I", "-S", "-c", EARLY, *early]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_a_file_with_a_board_gives_its_table(published, tmp_path):
    (tmp_path / "board.txt").write_text(str(fc.deal(1).play("6a")), "utf-16")
    assert published(tmp_path / "board.txt") == published(fc.deal(1).play("6a"))


@pytest.mark.parametrize("kind", [fc.read_study, fc.Lesson.load])
def test_an_authors_notes_are_not_published(kind, tmp_path):
    (path := tmp_path / "a.study").write_text('; A secret.\n[Deal "617"] [Goal "keep"] {Shown.} 83')
    (section,) = contents_of(kind(path)).sections
    assert ("Shown." in str(section), "secret" in str(section)) == (True, False)


def test_the_package_of_a_page_decodes_a_file_without_any_other(tmp_path):
    (archive := tmp_path / "package.zip").write_bytes(_package(with_course=False))
    code = (
        f"import sys; sys.path.insert(0, {str(archive)!r}); "
        "from freecell_widget.formats.text import text_of; "
        "print(text_of('6a 6b'.encode('utf-32'), 99))"
    )
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True)
    assert done.stdout == "6a 6b\n", done.stderr
