"""These edits take a study to another of its versions. Undo takes each of them back."""

from ...model.errors import FreeCellError
from ...studies.copies import Draft
from ...studies.opening import take_draft
from ...studies.session import News
from ..intents import Intent
from ..messages import STALE
from . import intents
from .document import Document


def go_back(document: Document, intent: Intent) -> None:
    session = document.session
    match intent:
        case intents.RestoreVersion(key):
            text = session.copy.history.text_of(key)
            with document.editing():
                session.become(text, "restore")
            session.news = News("restored", [])
        case intents.BringBack() if session.offer:
            with document.editing():
                take_draft(session, session.offer)
            session.offer = None
        case intents.StartAfresh() if session.copy.path is None:
            edited, title = session.text, document.study.chapters[0].title
            if edited != session.given:
                Draft(session.copy.store).replace(None, edited, title)
                with document.editing():
                    session.become(session.given, "restore")
                session.news = News("afresh", [])
        case _:
            raise FreeCellError(STALE)
