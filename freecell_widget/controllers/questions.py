"""The table asks these questions before it takes anything from the player."""

from ..model.board import origin
from ..model.english import counted
from ..play.game import Game
from ..play.records import streaks_at_stake
from ..play.unfinished import is_under_way
from .frames import AnswerData, Choice, Question
from .settings import GuardedStore

REVIEW: Question = {
    "title": "Review this game?",
    "text": "A review shows where the game can still be won, so the game will count as played with "
    "help. A win will count, but will set no best.",
    "choices": [{"value": "review", "label": "Review"}],
}
OPEN_UNFINISHED: Question = {
    "title": "Open an unfinished game?",
    "text": "This can show how to win it, so it will count as played with help if you go on.",
    "choices": [{"value": "review", "label": "Open it"}],
}
DELETE_GAME: Question = {
    "title": "Delete this game?",
    "text": "It cannot be brought back. Your streaks and bests will be counted without it.",
    "choices": [{"value": "delete", "label": "Delete"}],
}
DELETE_STUDY: Question = {
    "title": "Delete this study?",
    "text": "It has no file, so it cannot be brought back.",
    "choices": [{"value": "delete", "label": "Delete"}],
}


def unless_answered(game: Game, store: GuardedStore, choice: str | None) -> AnswerData | None:
    """Return the question before a game under way is left, unless `choice` answers it."""
    if not is_under_way(game):
        return None
    question = before_leaving(game, store)
    is_answered = any(choice == offered["value"] for offered in question["choices"])
    return None if is_answered else {"question": question}


def before_leaving(game: Game, store: GuardedStore) -> Question:
    """Return the question of what shall become of a game that is under way."""
    title = "Leave this game?" if game.start.number is None else f"Leave {origin(game.start)}?"
    give_up: Choice = {"value": "giveUp", "label": "Give it up"}
    autosave = game.session.autosave
    if not game.session.is_saved:
        cause = "This game is not being saved" if autosave else "This table keeps no records"
        text = f"{cause}, so you will not be able to come back to the game."
        return {"title": title, "text": text, "choices": [give_up]}
    at_stake = store.use(lambda store: store.read(lambda db: streaks_at_stake(db, game.session.id)))
    streaks = [
        f"your streak of {counted(wins, 'win')} in {kind.capitalize()} games"
        for kind, wins in (at_stake or {}).items()
    ]
    cost = f", and ends {' and '.join(streaks)}" if streaks else ""
    return {
        "title": title,
        "text": "Keeping it costs nothing, and you can continue it from New game. "
        f"Giving it up counts as a loss{cost}.",
        "choices": [{"value": "keep", "label": "Keep it for later"}, give_up],
    }
