"""Use every widget in a way that needs no solver. test_actions.py runs this without NumPy.

This prints the intents that were done. It fails if one of them meets an error or is refused.
"""

import base64
from pathlib import Path

import freecell_widget as fc
from freecell_widget.widgets.study_board import display_board

from .front_end import NEARLY_WON, FrontEnd


class View(FrontEnd):
    def do(self, do, **fields):
        answer = self.send(do, **fields)
        assert not {"error", "refusal"} & answer.keys(), (do, answer)
        print(do)
        return answer.get("data")

    def move_any_card(self):
        targets = self.frame["destinations"]["targets"]
        card = next(card for card in targets if targets[card])
        self.do("move", card=card, to=targets[card][0])

    def do_each(self, names):
        for do in names.split():
            self.do(do)


def use_table():
    table = View(fc.Table(617, autoplay=False, coach=True))
    table.do("visible", visible=True)
    table.do("move", card="QH", to="a")
    table.do_each("callRoll answerRoll endRoll undo redo hint poll editor back")
    table.do("review", choice="review")
    file = base64.b64encode(table.do("copy")["file"].encode()).decode()
    table.do("dealLevel", level="easy", choice="keep")
    table.do("continue", save=table.do("unfinished")["games"][0]["save"])
    table.do("restart")
    table.do("dealLevel", level="daily", choice="keep")
    table.do("playDay", date=table.do("calendar")["calendar"]["today"])
    game = table.frame["game"]
    table.do("deal", rules=game, number="5", choice="keep")
    table.do("deal", rules=game, choice="keep")
    table.do("openFile", data=file, choice="keep")
    for way_home in ("collect", "finish"):
        table.do("paste", rules=game, text=NEARLY_WON, choice="keep")
        table.do(way_home)
    table.do("records")
    past = table.do("games")["past"][-1]["id"]
    table.do("openGame", game=past, study=True, choice="review")
    table.do("deleteGame", game=past, choice="delete")
    table.do("close")


def use_exercises():
    lesson = View(fc.Lesson("kings"))
    lesson.do("visible", visible=True)
    lesson.do_each("example onward hint hint hint hint restart retry")
    lesson.do("step", index=1)
    lesson.do("lesson", name="undo")
    trainer = View(fc.Trainer())
    trainer.do("theme", name=trainer.frame["task"]["trainer"]["themes"][0][0])
    trainer.do("onward")
    for _ in range(2):
        View(fc.ProblemSet(["cells"])).move_any_card()
    homework = View(fc.ProblemSet(["cells"]))
    homework.do("student", name="Ada")
    homework.do("step", index=1)
    homework.move_any_card()
    homework.do("claim", mine=False)
    homework.do("claim", mine=True)
    homework.do("handIn", name="Ada")
    homework.do("close")


def use_editor():
    View(fc.BoardEditor(1)).do("remove", card="6S")
    editor = View(fc.BoardEditor())
    editor.do_each("restore restart")
    editor.do("game", rules=editor.frame["games"][1][0])
    editor.do("rules", columns=6, cells=3, ranks=5, by_suit=False, kings_only=False)
    editor.do("type", pile="1", text="5S 5H")
    editor.do("move", card="5C", to="a")
    editor.do("swap", card="5S", other="5C")
    editor.do_each("restHome undo redo undo tuck undo fill copy study back play back")
    editor = View(fc.BoardEditor())
    editor.do("pasteBoard", text=NEARLY_WON)
    editor.do_each("confirm fetchPicture ask poll closeAnswer")


def use_study():
    text = '[Deal "617"] 83'
    for deal in (1, 2):
        other = View(fc.StudyBoard(deal))
        other.do("comment", node=other.frame["node"], text="Another study.")
        other.widget.close()
    study = View(fc.StudyBoard(text, analysis=True))
    root = study.frame["node"]
    study.do("playFrom", node=root, card="QH", to="a")
    node = study.frame["node"]
    study.do("comment", node=node, text="Why?")
    study.do("mark", node=node, mark="?")
    study.do("draw", node=node, arrows="", highlight="QH")
    study.do("promote", node=node)
    study.do("select", node=root)
    study.do("practice", on=True)
    study.do("playFrom", node=root, card="JD", to="a")
    study.do("reveal")
    study.do("practice", on=False)
    study.do("deleteNode", node=node)
    study.do("addChapter", title="Two", text="2")
    chapter = study.frame["node"]
    study.do("renameChapter", chapter=chapter, title="Second")
    study.do("moveChapter", chapter=chapter, place=0)
    study.do("deleteChapter", chapter=chapter)
    study.do_each("undo redo copy poll afresh")
    drafts = study.do("drafts")["drafts"]
    study.do("deleteDraft", key=drafts[0]["key"], choice="delete")
    study.do("openDraft", key=drafts[1]["key"])

    Path("a.study").write_text(text, "utf-8")
    shown = View(display_board(fc.read_study("a.study")))
    shown.do("comment", node=shown.frame["node"], text="An edit.")
    Path("a.study").write_text(f"{text} 53", "utf-8")
    View(display_board(fc.read_study("a.study"))).do_each("poll bringBack")
    saved = View(fc.StudyBoard("a.study"))
    saved.do("comment", node=saved.frame["node"], text="Another edit.")
    key = saved.do("versions")["versions"][0]["key"]
    saved.do("readVersion", key=key)
    saved.do("restoreVersion", key=key)


def use_stepper():
    stepper = View(fc.Stepper(fc.Line(617, "83 53")))
    stepper.do("practise", index=1, step=0)
    stepper.do_each("back study back")


def use_all():
    for use in (use_table, use_exercises, use_editor, use_study, use_stepper):
        use()
