"""The trainer keeps a rating, and chooses the next puzzle by it and by what was missed."""

import hashlib
import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..advice.causes import TOPICS
from ..model.board import position_text
from ..play.habits import Habit
from ..storage.attempts import Attempt
from . import bank
from .task import Task

FIRST_RATING = 1_000
QUICK_START = 10  # So many first attempts move the rating twice as far.
STEP = 24
RETURN_AFTER = 4  # A missed puzzle comes back after this many others, or on another day.
DAY = 20 * 3_600
MISTAKE_EVERY = 4
NEAREST = 12


class Choice(NamedTuple):
    """`reason` tells the player why this puzzle was chosen."""

    id: str
    task: Task
    reason: str


def rating_of(attempts: Sequence[Attempt]) -> float:
    """Return the Elo rating. Only the first attempt at a puzzle of the bank changes it.

    It is worked out anew, since a backup or another tab may have put attempts among these.
    """
    if not attempts:
        return FIRST_RATING
    rating, seen = attempts[0].rating, {attempts[0].puzzle}
    for count, (id, _, is_solved, _) in enumerate(attempts[1:], 1):
        if id not in seen:
            rating = _moved(rating, count, id, is_solved)
            seen.add(id)
    return rating


def rating_after(attempts: Sequence[Attempt], id: str, is_solved: bool) -> float:
    """Return the rating after one more attempt."""
    rating = rating_of(attempts)
    is_repeat = any(attempt.puzzle == id for attempt in attempts)
    return rating if is_repeat else _moved(rating, len(attempts), id, is_solved)


def _moved(rating: float, earlier_attempts: int, id: str, is_solved: bool) -> float:
    if id not in bank.entries():
        return rating
    expected = 1 / (1 + 10 ** ((bank.entry(id).rating - rating) / 400))
    return rating + STEP * (2 if earlier_attempts < QUICK_START else 1) * (is_solved - expected)


def mistake_id(task: Task) -> str:
    text = repr((position_text(task.board), task.board.rules))
    return "mistake " + hashlib.sha256(text.encode()).hexdigest()[:12]


def choose(
    attempts: Sequence[Attempt],
    theme: str | None,
    mistakes: Sequence[Task],
    skipped: Sequence[str],
    now: float,
    habits: Sequence[Habit] = (),
) -> Choice:
    """Return a missed puzzle that is due, an own mistake now and then, or else a new puzzle.

    Every other new puzzle is on one of the player's habits, which take turns.
    """
    entries = {entry.id: entry for entry in bank.matching(theme)}
    own = {mistake_id(task): task for task in mistakes if theme is None}
    last = {attempt.puzzle: at for at, attempt in enumerate(attempts)}
    for id, at in sorted(last.items(), key=lambda pair: pair[1]):
        is_due = len(attempts) - at > RETURN_AFTER or now - attempts[at].time > DAY
        if (
            is_due
            and not attempts[at].solved
            and id not in skipped
            and (id in entries or id in own)
        ):
            return Choice(id, own.get(id) or entries[id].task(), "You missed this one before")
    fresh = [id for id in own if id not in last and id not in skipped]
    recent = [*(attempt.puzzle for attempt in attempts[-MISTAKE_EVERY:]), *skipped[-MISTAKE_EVERY:]]
    if fresh and not any(id.startswith("mistake") for id in recent):
        return Choice(fresh[0], own[fresh[0]], "From your own games")
    turn, is_off_turn = divmod(len(attempts) + len(skipped), 2)
    if habits and theme is None and not is_off_turn:
        topic = TOPICS[habits[turn % len(habits)].kind]
        entry = random.SystemRandom().choice(nearest_unseen(attempts, topic.theme, skipped))
        return Choice(entry.id, entry.task(), f"In your games: {topic.title.lower()}")
    entry = random.SystemRandom().choice(nearest_unseen(attempts, theme, skipped))
    return new_puzzle(entry)


def new_puzzle(entry: bank.Entry) -> Choice:
    return Choice(entry.id, entry.task(), entry.level.capitalize())


def nearest_unseen(
    attempts: Sequence[Attempt], theme: str | None, skipped: Collection[str]
) -> list[bank.Entry]:
    """Return the few puzzles nearest to the player's rating, new ones if there are any."""
    entries, seen = bank.matching(theme), {*skipped, *(attempt.puzzle for attempt in attempts)}
    unseen = [entry for entry in entries if entry.id not in seen]
    rating = rating_of(attempts)
    return sorted(unseen or entries, key=lambda entry: abs(entry.rating - rating))[:NEAREST]
