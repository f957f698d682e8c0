"""Apps differ in which cards they send home unasked. This makes a win that fits them all.

Each card goes home as soon as it can. A player who sends what the app leaves then has the line's
own position after every move, whether the app sends no cards, the safe ones, or all.
"""

from ..model.board import Board, after_move
from ..model.cards import Card
from ..model.line import Line, Played, trusted_line, turns
from ..model.move import Move
from ..model.rules import HOME
from ..model.shortcuts import tightened
from ..model.steps import Step, step_of
from ..solver.result import Verdict
from .verdicts import Judge

STYLES = 3
MOST_EXTRA = 1.2  # A natural line may have this many times the moves of a short one.


def line_for_any_app(win: Line, judge: Judge) -> Line:
    """Return a win that keeps a card from going home only where no other way was found."""
    best = _eager(tightened(_eager(win, judge)), judge)
    # Each move costs its player two changes of app.
    if (short := judge.solution(win.start, "short")) and _is_long(best, short):
        best = min(best, _eager(short, judge), key=_cost)
    for style in range(STYLES):
        if cards_kept_back(best) and (other := judge.plan(win.start, style)):
            best = min(best, _eager(other, judge), key=_cost)
    return best


def kept_back(board: Board) -> list[Card]:
    """Return the cards that could go home at once."""
    return sorted(card for card in board.next_cards if not board.depth(card))


def cards_kept_back(line: Line) -> set[Card]:
    """Return the cards that could go home where the line makes another move."""
    boards = (board for board, move, _ in turns(line) if move.target != HOME)
    return {card for board in boards for card in kept_back(board)}


def _is_long(line: Line, short: Line) -> bool:
    return line.move_count > MOST_EXTRA * short.move_count


def _cost(line: Line) -> tuple[int, int]:
    return len(cards_kept_back(line)), line.move_count


def _eager(win: Line, judge: Judge) -> Line:
    board, steps, played = win.start, _steps(win), list[Played]()
    while not board.is_won:
        moves, steps = _send_one(board, steps, judge) or (_moves(board, steps[0]), steps[1:])
        assert moves is not None  # The steps that are left always win.
        for move in moves:
            board = after_move(board, move)
            played.append((move, board))
    return trusted_line(win.start, played)


def _send_one(
    board: Board, steps: list[Step], judge: Judge
) -> tuple[list[Move], list[Step]] | None:
    """Return the move home of a card that a win can do without, and the steps of that win."""
    for card in kept_back(board):
        moves = _moves(board, Step(card, "home")) or []
        after = board.play(moves)
        if all(step.onto != card for step in steps) or _wins(after, steps):
            return moves, steps
        if judge(after) == Verdict.SOLVED and (other := judge.plan(after)):
            return moves, _steps(other)
    return None


def _wins(board: Board, steps: list[Step]) -> bool:
    for step in steps:
        if (moves := _moves(board, step)) is None:
            return False
        board = board.play(moves)
    return True


def _moves(board: Board, step: Step) -> list[Move] | None:
    """Return what does a step here, or None. Cards whose place has gone home must follow it."""
    if step.is_done(board):
        return []
    if not (isinstance(step.onto, Card) and board.is_home(step.onto)):
        move = step.move_on(board)
        return [move] if move else None
    source, pile = next((name, cards) for name, cards in board.piles.items() if step.card in cards)
    cards = pile[pile.index(step.card) :]
    for card in reversed(cards):
        if not board.is_next(card):
            return None
        board = after_move(board, Move(source, HOME))
    return [Move(source, HOME)] * len(cards)


def _steps(line: Line) -> list[Step]:
    return list(map(step_of, line.boards, line.moves))
