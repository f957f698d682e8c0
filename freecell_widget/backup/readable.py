"""Rows hold texts, such as games and studies. Only those that can be read are restored.

A store may have a damaged text, so its backup may too. That must not cost the player the rest.
"""

import json
from typing import get_args

from ..formats import game_file, setup_text
from ..formats.studies.reader import read_chapters
from ..formats.studies.writer import checked_text
from ..formats.text import encodable
from ..model.errors import FreeCellError
from ..play.game import Game
from ..storage.answers import FIRST_FORM, answer_rows, is_first_form
from ..storage.draft_groups import Draft
from ..storage.drafts import ANSWERS, EDITOR, FILE, PRACTICE
from ..storage.origins import ORIGIN, Origin
from ..storage.tables import Save, Tables
from ..storage.versions import VERSION, Cause


def drop_unreadable(theirs: Tables, mine: Tables) -> int:
    """Take such rows out of `theirs`, and return how many. What `mine` has is not read again."""
    saves = [
        id
        for id, save in theirs.saves.items()
        if save.game not in theirs.games or not (save == mine.saves.get(id) or _can_open(save))
    ]
    drafts = [
        key
        for key, draft in theirs.drafts.items()
        if not (draft == mine.drafts.get(key) or is_readable(key, draft))
    ]
    for id in saves:
        del theirs.saves[id]
    for key in drafts:
        del theirs.drafts[key]
    return len(saves) + len(drafts)


def is_readable(key: str, draft: Draft) -> bool:
    """Return whether a draft is what its key says. One of an unknown kind is."""
    try:
        if ":" not in key:
            checked_text(read_chapters(draft.text))
            return key.isalnum()
        if key.startswith(ORIGIN):
            return _is_origin(_json(draft.text))
        if key.startswith(VERSION):  # Its text may be any that a study's file once had.
            return _is_version(_json(draft.title))
        if key.startswith(ANSWERS) and not is_first_form(key):
            # Only the first form itself can be claimed from this owner.
            return all(row.owner != FIRST_FORM for row in answer_rows({key: draft}))
        if key.startswith(FILE):
            read_chapters(draft.text)
        elif key.startswith(PRACTICE):
            Game.from_snapshot(game_file.loads(draft.text))
        elif key == EDITOR:
            setup_text.loads(draft.text)
    except FreeCellError:
        return False
    return True


def _can_open(save: Save) -> bool:
    """Replaying all past games is slow, and Records checks the moves of one that it opens."""
    try:
        saved = game_file.loads(save.text)
        if save.open:
            Game.from_snapshot(saved)
    except FreeCellError:
        return False
    return True


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_origin(fields: object) -> bool:
    return (
        isinstance(fields, dict)
        and {"text"} <= fields.keys() <= set(Origin._fields)
        and all(isinstance(value, str) for value in fields.values())
        and encodable(fields["text"]) == fields["text"]
        and bool(checked_text(read_chapters(fields["text"])))
    )


def _is_version(title: object) -> bool:
    match title:
        case [str(cause), str(summary), str(edit)]:
            return cause in get_args(Cause) and encodable(summary + edit) == summary + edit
    return False
