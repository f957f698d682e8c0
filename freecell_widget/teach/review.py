"""Going over a game: the losing move, the only moves and the detours."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ..analysis.habits import habit
from ..analysis.verdicts import Judge, choices, essence
from ..model.cards import counted
from ..model.errors import shown, whole_number
from ..model.line import Line, describe, notation
from ..model.move import Move
from ..model.rules import HOME
from ..play.game import Game
from ..solver.result import Verdict
from ..solver.solve import solve
from .mistakes import LESSON_OF, explain, instead, opening
from .tips import TITLES

MAX_STATES = 300_000
QUICK_STATES = 20_000
DETOURS, LEAST_DETOUR = 3, 2


@dataclass(frozen=True, kw_only=True)
class Note:
    """A remark on `line.moves[index]`. `cost` is a detour's extra moves."""

    index: int
    kind: Literal["losing", "only", "detour"]
    text: str
    cost: int | None = None
    lesson: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    """What `review` found. In a notebook it shows as a Stepper.

    Attributes:
        line: the game.
        verdicts: for each of `line.boards`, whether it could be won.
        losing_move: the index in `line.moves` of the move proved to have lost the game, or None.
        alternatives: the moves there that are proved to keep the win.
        notes: remarks on moves, in order.
        to_go: for each board, the moves of the shortest win that the solver found, or None.
    """

    line: Line
    verdicts: tuple[Verdict, ...]
    losing_move: int | None
    alternatives: tuple[Move, ...]
    notes: tuple[Note, ...]
    to_go: tuple[int | None, ...]

    @property
    def summary(self) -> str:
        line, at = self.line, self.losing_move
        if at is not None:
            move = describe(line.boards[at], line.moves[at])
            number = sum(move.target != HOME for move in line.moves[: at + 1])
            when = "after" if line.moves[at].target == HOME else "at"
            written = notation(line.boards[at], line.moves[at])
            return (
                f"The game was lost {when} move {number} ({written}): {move[0].lower()}{move[1:]}"
            )
        if self.verdicts[0] == Verdict.UNSOLVABLE:
            return "This game could not be won from the start."
        if self.verdicts[-1] == Verdict.UNSOLVABLE:
            return "The game is lost, but it is not known which move lost it: a search ran out."
        if self.verdicts[-1] == Verdict.UNKNOWN:
            return "It is not known whether the game can still be won: a search ran out."
        state = "Won in" if line.end.is_won else "The game can still be won after"
        found = f" The solver found a win in {self.to_go[0]}." * (self.to_go[0] is not None)
        return f"{state} {counted(line.move_count, 'move')}.{found}"

    def __repr__(self) -> str:
        return f"<Review: {self.summary}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widgets.stepper import Stepper

        data, metadata = Stepper(self)._repr_mimebundle_(**options)
        return data | {"text/plain": repr(self)}, metadata


def review(game: Line | Game, *, max_states: int = MAX_STATES, progress: bool = True) -> Review:
    """Go over a game or a line, such as one from `read_line`.

    Args:
        max_states: the limit of each search. What it leaves open is reported as unknown.
        progress: whether a review that takes over a second shows a progress bar.

    >>> review(Line(617, "1a 2b 3c 5d")).losing_move is not None
    True
    """
    from tqdm.auto import tqdm

    if not isinstance(game, Line | Game):
        raise ValueError(
            f"Expected a Game, or a Line such as fc.read_line gives, not {shown(game)}."
        )
    line = game.line if isinstance(game, Game) else game
    with tqdm(
        total=len(line.moves), desc="Reviewing", delay=1, leave=False, disable=not progress
    ) as bar:
        found = study(line, whole_number(max_states, "max_states", 1), bar.update)
    if isinstance(game, Game) and not game.board.is_won:
        game._assist()
    return found


def study(
    line: Line, max_states: int, tick: Callable[[], object], cancel: threading.Event | None = None
) -> Review:
    """`review`, calling `tick` for each move. What it returns after `cancel` is of no use."""
    judge = Judge(max_states, cancel)
    verdicts = _verdicts(line, judge)
    winnable = verdicts.count(Verdict.SOLVED)
    lost = (
        winnable if 0 < winnable < len(verdicts) and verdicts[winnable] == Verdict.UNSOLVABLE else 0
    )
    notes = []
    alternatives: tuple[Move, ...] = ()
    to_go: list[int | None] = [None] * len(verdicts)
    for at in reversed(range(len(verdicts))):
        if at < len(line.moves):
            tick()
        if at >= winnable or (cancel and cancel.is_set()):
            continue
        board, result = (
            line.boards[at],
            solve(line.boards[at], max_states=max_states + 50_000, progress=False),
        )
        after = to_go[at + 1] if at + 1 < len(to_go) else None
        played = None if after is None else after + (line.moves[at].target != HOME)
        to_go[at] = min((n for n in (result.move_count, played) if n is not None), default=None)
        if at + 1 == lost:
            alternatives = tuple(m for m, b in choices(board).items() if judge(b) == Verdict.SOLVED)
            why, lesson = explain(board, line.moves[at], alternatives)
            heeding = [
                m for m in alternatives if not lesson or LESSON_OF.get(habit(board, m)) != lesson
            ]
            kept = f" To keep the win, {instead(board, heeding)}." * bool(heeding)
            tip = f" See the lesson “{TITLES[lesson]}”." if lesson else ""
            notes.append(
                Note(index=at, kind="losing", text=f"This loses. {why}{kept}{tip}", lesson=lesson)
            )
        elif at + 1 < winnable and _is_only_move(line, at, judge):
            notes.append(
                Note(
                    index=at,
                    kind="only",
                    text="The only move that wins: every other is proved to lose.",
                )
            )
        elif (
            played is not None
            and (cost := played - (to_go[at] or 0)) >= LEAST_DETOUR
            and result.solution
        ):
            advice = opening(result.solution)
            text = f"A detour. The solver found a win {cost} moves shorter: {advice}."
            notes.append(Note(index=at, kind="detour", text=text, cost=cost))
    minor = sorted((note for note in notes if note.cost), key=lambda note: -(note.cost or 0))[
        DETOURS:
    ]
    return Review(
        line=line,
        verdicts=tuple(verdicts),
        losing_move=lost - 1 if lost else None,
        alternatives=alternatives,
        notes=tuple(note for note in reversed(notes) if note not in minor),
        to_go=tuple(to_go),
    )


def _verdicts(line: Line, judge: Judge) -> list[Verdict]:
    """Whatever comes before a winnable position is winnable, so the search starts at the end."""
    verdicts = [Verdict.UNKNOWN] * len(line.boards)
    for at in reversed(range(len(verdicts))):
        verdict = judge(line.boards[at])
        if verdict == Verdict.SOLVED:
            verdicts[: at + 1] = [verdict] * (at + 1)
            break
        if verdict == Verdict.UNSOLVABLE:
            verdicts[at:] = [verdict] * (len(verdicts) - at)
    return verdicts


def _is_only_move(line: Line, at: int, judge: Judge) -> bool:
    played = essence(line.boards[at + 1])
    others = [board for board in choices(line.boards[at]).values() if essence(board) != played]
    if not others or played == essence(line.boards[at]):
        return False
    # A second win is nearly always found at once, which spares the long proofs.
    quick = Judge(min(QUICK_STATES, judge.max_states))
    if any(quick(board) == Verdict.SOLVED for board in others):
        return False
    return all(judge(b) == Verdict.UNSOLVABLE for b in others if quick(b) == Verdict.UNKNOWN)
