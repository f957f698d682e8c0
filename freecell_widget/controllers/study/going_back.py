"""These edits take a study to another of its versions. Undo takes each of them back."""

from ...model.errors import FreeCellError
from ...studies.copies import Draft
from ...studies.opening import accept_offer
from ...studies.replays import Replays
from ...studies.session import News
from ..base import STALE
from ..intents import Intent
from . import intents
from .document import Document


def go_back(document: Document, intent: Intent) -> None:
    session = document.session
    match intent:
        case intents.RestoreVersion(key):
            text = session.copy.history.text_of(key)
            with document.editing("a version was restored"):
                session.become(text, "restore")
            session.news = News("restored", [])
        case intents.BringBack() if session.offer:
            with document.editing("earlier edits were brought back"):
                accept_offer(session)
        case intents.StartAfresh() if session.copy.path is None:
            edited, title = session.text, document.study.chapters[0].title
            if edited != session.given:
                Draft(session.copy.store).replace(None, edited, title)
                with document.editing("Start afresh"):
                    session.become(session.given, "restore")
                session.news, session.replays = News("afresh", []), Replays()
                session.copy.save_replays([])
        case _:
            raise FreeCellError(STALE)
