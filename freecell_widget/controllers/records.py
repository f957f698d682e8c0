"""This part of a table lists the records and the past games, and opens or deletes one."""

import threading
from functools import partial

from ..advice.causes import LESSON_TITLES, TOPICS
from ..advice.reviewer import Reviewer
from ..formats.rules_text import rules_name, write_rules
from ..model.arguments import whole_number
from ..model.english import when
from ..model.errors import FreeCellError
from ..model.rules import FREECELL
from ..play.game import Game
from ..play.habits import Habit, habits
from ..play.past_games import LOST, PastGame, RecordedLine, past_games
from ..play.records import by_deal, by_level
from ..solver.players import PlayerName
from ..storage.games import UNFINISHED, all_games, delete_game, mark_assisted
from ..storage.store import Store
from . import intents, questions
from .base import Controller
from .frames import AnswerData
from .game import GameController
from .record_frames import HabitRow, PastGameRow, RecordRow
from .stepper import StepperController
from .study.controller import StudyController

PAGE = 20

RecordsIntent = intents.ListRecords | intents.ListGames | intents.OpenGame | intents.DeleteGame


class Habits:
    """This finds the commonest causes in the background, afresh each time that they are wanted."""

    def __init__(self, table: GameController) -> None:
        self._table = table
        self._found: list[Habit] | None = None

    def answer(self, on_tables: list[Game]) -> AnswerData:
        """Return the habits, or None for them until they are found."""
        jobs, store = self._table.jobs, self._table.store.store
        found, self._found = self._found if store else [], None
        if found is not None:
            return {"habits": list(map(_habit_row, found))}
        if store and not jobs.is_running("habits"):
            in_play = {game.session.id for game in on_tables if not game.board.is_won}
            jobs.start("habits", partial(habits, store, in_play), self._keep)
        return {"habits": None}

    def _keep(self, found: list[Habit]) -> None:
        self._found = found
        self._table.changed.emit()


def _habit_row(habit: Habit) -> HabitRow:
    topic = TOPICS[habit.kind]
    return {
        "kind": habit.kind,
        "title": topic.title,
        "times": habit.times,
        "lesson": LESSON_TITLES[topic.lesson],
    }


def handle_records(
    table: GameController, intent: RecordsIntent, on_tables: list[Game]
) -> AnswerData | None:
    in_play = {game.session.id for game in on_tables}
    store = table.store.store
    if store is None:
        raise FreeCellError("This table keeps no records: it was made with store=None.")
    match intent:
        case intents.ListRecords():
            return {"records": _tallies(table, store)}
        case intents.ListGames(skip):
            return _page(
                table, in_play, past_games(store, PAGE + 1, whole_number(skip, "skip", 0, 10**9))
            )
        case intents.OpenGame(game_id, is_study, choice):
            game, line = _find(store, game_id)
            if game.row.outcome == UNFINISHED and not game.row.assisted:
                if choice != "review":
                    return {"question": questions.OPEN_UNFINISHED}
                store.write(partial(mark_assisted, game_id))
                for shown in on_tables:
                    if shown.session.id == game_id:
                        shown.mark_assisted()
            table.think(partial(_opened, line, is_study, store, table.player), table.open_child)
        case intents.DeleteGame(game_id, choice):
            if game_id in in_play:
                raise FreeCellError("That game is on a table. Start another there first.")
            if choice != "delete":
                return {"question": questions.DELETE_GAME}
            store.write(partial(delete_game, game_id))
    return None


def _find(store: Store, game_id: str) -> tuple[PastGame, RecordedLine]:
    for game in past_games(store, game_id=game_id):
        if game.line is None:
            raise FreeCellError("The moves of that game are damaged.")
        return game, game.line
    raise FreeCellError("That game is no longer in the records.")


def _opened(
    line: RecordedLine, is_study: bool, store: Store, player: PlayerName, cancel: threading.Event
) -> Controller:
    if is_study:
        return StudyController(line, store=store.path)
    found = Reviewer(line.end_node(), player, cancel=cancel).review()
    return StepperController(found, store.path)


def _page(table: GameController, in_play: set[str], games: list[PastGame]) -> AnswerData:
    # Whether a game in play is lost is a hint, and is not told here.
    waiting = [game for game in games if not game.is_judged and game.id not in in_play]

    def judge(cancel: threading.Event) -> None:
        for game in waiting:
            game.judge(cancel)

    rows = [_row(game, game.id in in_play) for game in games[:PAGE]]
    if waiting and not table.jobs.is_running("judging"):
        table.jobs.start("judging", judge, lambda _: table.changed.emit())
    return {"past": rows, "hasMore": len(games) > PAGE}


def _row(game: PastGame, is_on_table: bool) -> PastGameRow:
    row = game.row
    name = "Your board" if row.deal is None else f"Deal {row.deal}"
    return {
        "id": game.id,
        "title": name if row.rules == write_rules(FREECELL) else f"{name}, {rules_name(row.rules)}",
        "when": when(row.ended or row.started),
        "level": row.level,
        "outcome": row.outcome if row.outcome == UNFINISHED or is_on_table else game.outcome,
        "isStuck": row.outcome == UNFINISHED and not is_on_table and game.outcome == LOST,
        "moves": row.moves,
        "assisted": bool(row.assisted),
        "judging": not (game.is_judged or is_on_table),
        "canOpen": game.line is not None,
        "onTable": is_on_table,
    }


def _tallies(table: GameController, store: Store) -> list[RecordRow]:
    games, start = store.read(all_games), table.game.start
    tallies = {kind.capitalize(): tally for kind, tally in by_level(games).items()}
    here = by_deal([game for game in games if game.deal == start.number])
    if tally := here.get((write_rules(start.rules), start.number or 0)):
        tallies["This deal"] = tally
    return [
        {
            "name": name,
            "played": tally.played,
            "wins": tally.wins,
            "streak": tally.streak,
            "bestStreak": tally.best_streak,
            "fewestMoves": tally.fewest_moves,
            "bestSeconds": tally.best_seconds,
        }
        for name, tally in tallies.items()
    ]
