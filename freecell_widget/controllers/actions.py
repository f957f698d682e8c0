"""An action is what a button or a key does. Views make their toolbars, keys and Help from here.

scripts/make_protocol.py writes this as TypeScript. An action's intent says whether it needs the
solver. What an action without an intent does, and when one is enabled, is up to the view.
"""

from typing import NamedTuple

from . import intents
from .editor import intents as editor
from .study import intents as study


class Action(NamedTuple):
    """`icon` is a name in js/src/shared/controls.ts. A button without one has only its label."""

    label: str
    icon: str = ""
    key: str = ""
    intent: intents.Intent | None = None


class Layout(NamedTuple):
    """A view has the actions that its layout names.

    Attributes:
        groups: the actions in each row of buttons.
        help: the actions that share a line of Help, with its text if that is not the label. "piles"
            and "pointer" stand for the board's keys. Any other key gets a line of its own.
    """

    groups: dict[str, str]
    help: dict[str, str]


ACTIONS = {
    "undo": Action("Undo", "undo", "Z", intents.Undo()),
    "redo": Action("Redo", "redo", "Shift+Z", intents.Redo()),
    "collect": Action("Collect", "collect", "C", intents.Collect()),
    "help": Action("Help", "help", "?"),
    # A table or an exercise
    "deal": Action("New game", "deal", "N"),
    "calendar": Action("Calendar", "calendar", "N"),
    "restart": Action("Restart", "restart", intent=intents.Restart()),
    "hint": Action("Hint", "hint", "H", intents.ShowHint()),
    "solution": Action("Show solution", "solution", intent=intents.ShowSolution()),
    "review": Action("Review", "review", intent=intents.ShowReview()),
    "records": Action("Records", "records"),
    "exchange": Action("Copy or paste", "copy"),
    "settings": Action("Settings", "settings"),
    # Stepping
    "first": Action("First", "first", "Home"),
    "back": Action("Back", "back", "←"),
    "play": Action("Play", "play", "Space"),
    "forward": Action("Forward", "forward", "→"),
    "last": Action("Last", "last", "End"),
    "study": Action("Open as a study", "study", intent=intents.OpenStudy()),
    "leave": Action("Back to the game", "close", "Escape"),
    # A study
    "variationAbove": Action("Previous variation", key="↑"),
    "variationBelow": Action("Next variation", key="↓"),
    "previousChapter": Action("Previous chapter", key="["),
    "nextChapter": Action("Next chapter", key="]"),
    "chapters": Action("Chapters", "chapters"),
    "analysis": Action("Analysis", "analysis", "A"),
    "practise": Action("Practise", "practise", "G"),
    "reveal": Action("Show move", key="H", intent=study.RevealMove()),
    "copyStudy": Action("Copy as text", "copy"),
    "comment": Action("Write a comment", key="S"),
    "mark": Action("Change the mark", key="M"),
    "draw": Action("Draw", "draw", "D"),
    "promote": Action("Promote", "up", "V"),
    "deleteMove": Action("Delete", "delete", "Delete"),
    # The editor
    "screenshot": Action("Screenshot", "picture"),
    "rules": Action("Rules", "settings"),
    "clear": Action("Clear", "delete", intent=intents.Restart()),
    "copyBoard": Action("Copy", "copy"),
    "type": Action("Type the cards of a pile", key="S"),
    "takeBack": Action("Take the held card back", key="Delete"),
    "fill": Action("Fill at random", intent=editor.FillAtRandom()),
    "restHome": Action("Send the rest home", intent=editor.SendRestHome()),
    "tuck": Action("Put the rest underneath", intent=editor.TuckRest()),
    "ask": Action("Can it be won?", intent=editor.Ask()),
    "analyse": Action("Analyse", intent=intents.OpenStudy()),
    "playPosition": Action("Play", intent=editor.PlayPosition()),
}

_PLAYING = {"piles": "", "pointer": "", "undo / redo": "Undo, redo"}
_READING = {
    "back forward first last": "Step through the line",
    "variationAbove variationBelow": "Another variation",
    "previousChapter nextChapter": "Another chapter",
}

# A narrow table has the groups "narrow" and "menu" in the place of the others.
LAYOUTS = {
    "TABLE": Layout(
        {
            "left": "deal restart",
            "middle": "undo redo collect hint solution review",
            "right": "records exchange settings help",
            "narrow": "deal undo collect hint",
            "menu": "redo restart solution review records exchange settings help",
        },
        _PLAYING | {"hint / collect / deal": "Hint, collect, new game"},
    ),
    "DAILY": Layout(
        {
            "left": "calendar restart",
            "middle": "undo redo collect hint solution review",
            "right": "records exchange settings help",
            "narrow": "calendar undo collect hint",
            "menu": "redo restart solution review records exchange settings help",
        },
        _PLAYING | {"hint / collect / calendar": "Hint, collect, calendar"},
    ),
    "EXERCISE": Layout(
        {
            "left": "restart",
            "middle": "undo redo collect hint solution",
            "right": "settings help",
            "narrow": "undo collect hint",
            "menu": "redo restart solution settings help",
        },
        _PLAYING | {"hint / collect": "Hint, collect"},
    ),
    "EXAMPLE": Layout({"steps": "back"}, {"back forward first last": "Step through the example"}),
    "REPLAY": Layout(
        {"steps": "first back play forward last", "head": "study", "corner": "leave"}, {}
    ),
    "STUDY": Layout(
        {
            "left": "chapters",
            "middle": "analysis practise",
            "right": "undo redo copyStudy help",
            "steps": "first back forward last",
            "edits": "draw collect promote deleteMove",
        },
        {
            **_READING,
            "piles": "",
            "collect / comment / mark": "Collect, write a comment, change the mark",
            "draw": "Draw: two pile keys make an arrow, and Space a highlight",
            "promote / deleteMove": "Promote or delete the variation",
            "undo / redo": "Undo or redo an edit",
            "analysis / practise / reveal": "Analysis, practise, show the move",
        },
    ),
    "SAVED_STUDY": Layout({"right": "help", "steps": "first back forward last"}, _READING),
    "EDITOR": Layout(
        {
            "left": "screenshot rules clear",
            "middle": "undo redo",
            "right": "copyBoard help",
            "ask": "ask",
            "complete": "fill restHome tuck",
            "use": "analyse playPosition",
        },
        {"type": "", "piles": "", "takeBack": "", "undo / redo": "Undo, redo"},
    ),
}
