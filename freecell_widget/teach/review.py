"""Going over a game: the losing move, the only moves and the detours."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ..analysis.verdicts import QUICK_STATES, Judge, choices, essence
from ..model.cards import counted
from ..model.errors import whole_number
from ..model.line import Line, notation
from ..model.move import Move
from ..model.rules import HOME
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..solver.budget import shows_progress
from ..solver.result import Verdict
from ..solver.solve import solve
from .mistakes import explain, heeding, instead, opening
from .tips import TITLES

MAX_STATES = 300_000
BEAM_STATES = 50_000  # to shorten a win, on top of those that find it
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
        """How the game went, in a sentence or two."""
        line, at = self.line, self.losing_move
        if at is not None:
            move = instead(line.boards[at], [line.moves[at]])
            number = sum(move.target != HOME for move in line.moves[: at + 1])
            when = "after" if line.moves[at].target == HOME else "at"
            written = notation(line.boards[at], line.moves[at])
            return f"The game was lost {when} move {number} ({written}), by the choice to {move}."
        if self.verdicts[0] == Verdict.UNSOLVABLE:
            return "This game could not be won from the start."
        if self.verdicts[-1] == Verdict.UNSOLVABLE:
            return "The game is lost, but it is not known which move lost it: a search ran out."
        if self.verdicts[-1] == Verdict.UNKNOWN:
            return "It is not known whether the game can still be won: a search ran out."
        state = "Won in" if line.end.is_won else "The game can still be won after"
        found = f" From the start, the solver found a win in {self.to_go[0]}."
        return f"{state} {counted(line.move_count, 'move')}.{found if self.to_go[0] else ''}"

    def __repr__(self) -> str:
        return f"<Review: {self.summary}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widgets.stepper import Stepper

        data, metadata = Stepper(self)._repr_mimebundle_(**options)
        return data | {"text/plain": repr(self)}, metadata


def review(
    line: LineSource, *, max_states: int = MAX_STATES, progress: bool | None = None
) -> Review:
    """Go over a Game, or a Line such as one from `read_line`.

    The review has `losing_move`, `alternatives`, `notes` and `summary`, and shows as a Stepper.

    Args:
        max_states: the limit of each search. What it leaves open is reported as unknown.
        progress: whether a long review shows a progress bar. By default it does in a notebook or
            a terminal.

    >>> review(fc.Line(617, "1a 2b 3c 5d")).losing_move is not None
    True
    """
    from tqdm.auto import tqdm

    played, quiet = as_line(line), not shows_progress(progress)
    with tqdm(
        total=len(played.moves), desc="Reviewing", delay=1, leave=False, disable=quiet
    ) as bar:
        found = study(played, whole_number(max_states, "max_states", 1), bar.update)
    if isinstance(line, Game) and not line.board.is_won:
        line._assist()
    return found


def study(
    line: Line, max_states: int, tick: Callable[[], object], cancel: threading.Event | None = None
) -> Review:
    """`review`, calling `tick` for each move. What it returns after `cancel` is of no use."""
    judge = Judge(max_states, cancel)
    verdicts = _verdicts(line, judge)
    winnable = verdicts.count(Verdict.SOLVED)
    is_lost = winnable > 0 and verdicts[winnable : winnable + 1] == [Verdict.UNSOLVABLE]
    losing_move = winnable - 1 if is_lost else None
    notes: list[Note] = []
    alternatives: tuple[Move, ...] = ()
    to_go: list[int | None] = [None] * len(verdicts)
    for at in reversed(range(len(verdicts))):
        if at < len(line.moves):
            tick()
        if at >= winnable or (cancel and cancel.is_set()):
            continue
        board = line.boards[at]
        result = solve(board, max_states=max_states + BEAM_STATES, progress=False)
        after = to_go[at + 1] if at + 1 < len(to_go) else None
        played = None if after is None else after + (line.moves[at].target != HOME)
        to_go[at] = min((n for n in (result.move_count, played) if n is not None), default=None)
        cost = (played or 0) - (to_go[at] or 0)
        if at == losing_move:
            alternatives = tuple(m for m, b in choices(board).items() if judge(b) == Verdict.SOLVED)
            notes.append(_losing_note(line, at, alternatives))
        elif at + 1 < winnable and _is_only_move(line, at, judge):
            text = "The only move that wins: every other is proved to lose."
            notes.append(Note(index=at, kind="only", text=text))
        elif cost >= LEAST_DETOUR and result.solution:
            text = f"A detour. The solver found a win {cost} moves shorter: "
            text += f"{opening(result.solution)}."
            notes.append(Note(index=at, kind="detour", text=text, cost=cost))
    detours = sorted((note for note in notes if note.cost), key=lambda note: -(note.cost or 0))
    return Review(
        line=line,
        verdicts=tuple(verdicts),
        losing_move=losing_move,
        alternatives=alternatives,
        notes=tuple(note for note in reversed(notes) if note not in detours[DETOURS:]),
        to_go=tuple(to_go),
    )


def _losing_note(line: Line, at: int, alternatives: tuple[Move, ...]) -> Note:
    board = line.boards[at]
    why, lesson = explain(board, line.moves[at], alternatives)
    text = f"This loses. {why}"
    if advised := heeding(board, alternatives, lesson):
        text += f" To keep the win, {instead(board, advised)}."
    if lesson:
        text += f" See the lesson “{TITLES[lesson]}”."
    return Note(index=at, kind="losing", text=text, lesson=lesson)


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
