from base64 import b64encode

import freecell_widget as fc
from freecell_widget.web.contents import contents_of

from .test_dispatcher import FakeTab

WIN = fc.solve(617).solution


def restore(tab, text):
    return tab.request("restore", "play", b64encode(text.encode()).decode())


def test_a_backup_goes_to_another_page_and_to_a_notebook(tmp_path):
    one, two = FakeTab(tmp_path / "one"), FakeTab(tmp_path / "two")
    assert not one.request("open", "play", {"start": "deal=617"})["hasProgress"]
    one.play("play", WIN.moves[:24])
    assert one.dispatcher._has_progress
    text = one.request("backup", "play", None)["backup"]["file"]

    two.request("open", "play", {"start": "deal=1"})
    two.play("play", fc.Line(1, "6a").moves)
    update = restore(two, text)
    assert (update["backup"], update["hasProgress"]) == ({"text": "Restored 1 game."}, True)
    assert (update["opened"], two.game().board) == (["play"], fc.deal(1).play("6a"))
    assert restore(two, text)["opened"] == []
    assert restore(two, text[:-20])["backup"]["isRefusal"]

    (file := tmp_path / "backup.json").write_text(text)
    fc.restore_backup(file, store=tmp_path / "three")
    assert list(fc.records(by="game", store=tmp_path / "three").deal) == [617]


def test_a_students_backup_has_no_other_students_work(tmp_path):
    tab = FakeTab(tmp_path / "store", contents_of(fc.ProblemSet([fc.Puzzle(1)])).sections)
    tab.request("open", "problems", {})
    for name in ("Ada", "Grace"):
        tab.do("problems", "student", name=name)
        tab.play("problems", fc.Line(1, "6a").moves)
    news = tab.request("backup", "problems", None)["backup"]
    assert ("Grace" in news["file"], "Ada" in news["file"]) == (True, False)
    assert "leaves out the homework of 1 student" in news["text"]
