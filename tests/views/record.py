"""Print what real widgets send to their views, as JSON. Vitest runs this before its tests.

A recording has a widget's first state, and some intents, each with the changes and the answer.
"""

import base64
import json
import os
import tempfile

import freecell_widget as fc

from ..controllers.helpers import wait_for_jobs
from .front_end import NEARLY_WON, FrontEnd

STUDY = """
[Title "First"] [Deal "617"] {Start here.} 83! {Frees a card.} (1a) 53

[Title "Second"] [Deal "1"] 1a
"""
TO_CELL = {"do": "move", "card": "JD", "to": "a"}


def record(widget, *intents):
    """An intent may be a function of the widget's state."""
    view, steps = FrontEnd(widget), []
    wait_for_jobs()
    first = state = view.state
    for intent in intents:
        intent = intent(state) if callable(intent) else intent
        answer = view.send(**intent)
        assert "error" not in answer, answer
        wait_for_jobs()
        before, state = state, view.state
        changes = {name: value for name, value in state.items() if value != before[name]}
        steps.append({"intent": intent, "changes": changes, "answer": answer})
    widget.close()
    return {"state": first, "steps": steps}


def table(*intents, game=617, **options):
    return record(fc.Table(game, autoplay=False, store=None, **options), *intents)


def study(*intents):
    return record(fc.StudyBoard(STUDY, store=None), *intents)


def at_node(index, do, **fields):
    return lambda state: {"do": do, "node": state["_chapters"][0]["nodes"][index]["id"], **fields}


def recordings():
    lost = fc.Game(617, autoplay=False)
    lost.play("1a 1b 1c 2d")
    before = fc.Line(1206, "2a 2b").end
    blunder, undone = fc.Game(before), fc.Game(1206)
    blunder.play("2c")
    undone.play("2a 2b 2c")
    undone.undo()
    undone.play("32")
    board = list(fc.SMALL_DEALS)[3]
    searches = [fc.search(board, algorithm=name) for name in ("astar", "greedy")]
    return {
        "table": table(TO_CELL, {"do": "undo"}, {"do": "redo"}),
        "hint": table({"do": "hint"}),
        "lost": table({"do": "hint"}, game=lost),
        "coached": table(game=before, coach=True),
        "coachedLoss": table(game=blunder, coach=True),
        "undone": record(fc.Stepper(fc.review(undone))),
        "losingPuzzle": record(
            fc.Puzzle(before, goal="keep", store=None), {"do": "move", "card": "QH", "to": "c"}
        ),
        "solution": table({"do": "solve"}),
        "question": table(TO_CELL, {"do": "review"}),
        "noRecords": table({"do": "records"}),
        "nearlyWon": table({"do": "finish"}, game=fc.read_board(NEARLY_WON)),
        "seahaven": table(game=fc.deal(1, rules=fc.SEAHAVEN)),
        "lesson": record(fc.Lesson("kings", store=None), {"do": "onward"}, {"do": "hint"}),
        "puzzle": record(fc.Puzzle(617, "<b>Bold</b>?", store=None)),
        "trainer": record(fc.Trainer(store=None)),
        "homework": record(
            fc.ProblemSet([617], store=None), {"do": "student", "name": "Ada"}, {"do": "hint"}
        ),
        "stepper": record(fc.Stepper(fc.Line(617, "83 53 1a"))),
        "review": record(fc.Stepper(fc.review(fc.Line(617, "1a 1b 1c 2d")))),
        "study": study(at_node(1, "select"), at_node(1, "mark", mark="?"), {"do": "undo"}),
        "practice": study({"do": "practice", "on": True}),
        "editor": record(
            fc.BoardEditor(store=None),
            {"do": "type", "pile": "1", "text": "KS QH"},
            {"do": "fill"},
        ),
        "mistyped": record(
            fc.BoardEditor(store=None),
            {"do": "type", "pile": "1", "text": "KS ZZ"},
            {"do": "type", "pile": "2", "text": "9C 8D"},
            {"do": "type", "pile": "1", "text": "KS 8D"},
        ),
        "noHome": record(fc.BoardEditor(NEARLY_WON.partition("\n")[2], store=None)),
        "canBeWon": record(fc.BoardEditor(25904, store=None), {"do": "ask"}),
        "cannotBeWon": record(
            fc.BoardEditor(blunder.board, store=None),
            {"do": "ask"},
            {"do": "nameDeal", "number": "1207"},
            {"do": "nameDeal", "number": "1206"},
        ),
        "explorer": record(fc.SearchExplorer(searches[0])),
        "comparison": record(fc.SearchExplorer(searches)),
        "beam": record(fc.SearchExplorer(fc.search(searches[0].board, algorithm="beam", width=3))),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FREECELL_HOME"]:
        print(json.dumps(recordings(), default=lambda data: base64.b64encode(data).decode()))
