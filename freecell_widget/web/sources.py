"""A source of a page can be named by a word, a deal number or the path of a file."""

import os
import re

from ..course.lessons import NAMES, has_study_tags
from ..formats import json_file
from ..formats.boards import read_board
from ..formats.deal_numbers import deal_number
from ..formats.files import checked_path
from ..formats.studies.syntax import MAX_CHARACTERS
from ..play.game import Game
from ..studies.study import read_study
from ..widgets.lesson import Lesson
from ..widgets.problem_set import ProblemSet
from ..widgets.trainer import Trainer


def read_source(name: str | os.PathLike[str]) -> object:
    """Return the widget or the value that a name stands for. A file is known by its content."""
    if name == "trainer":
        return Trainer(store=None)
    if name == "course" or name in NAMES:
        return Lesson(None if name == "course" else str(name), store=None)
    if isinstance(name, str) and re.fullmatch(r"[-+#]?[\d,]+", name):
        return deal_number(name)
    path = checked_path(name)
    text = json_file.read_text(path, MAX_CHARACTERS)
    if kind := re.search(r'"format"\s*:\s*"freecell-widget (\w+)', text):
        return (Lesson if kind[1] == "task" else ProblemSet).load(path, store=None)
    if re.search(r"(?i)freecell-widget\s+game", text):
        return Game.load(path)
    if not has_study_tags(text):
        return read_board(path)
    study = read_study(path)
    is_lesson = any("Goal" in chapter.tags for chapter in study.chapters)
    return Lesson.load(path, store=None) if is_lesson else study
