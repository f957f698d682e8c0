"""These are the sentences of an answer, for the editor and for a terminal alike."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..model.board import Board, pile_name
from ..model.cards import Card
from ..model.english import capitalized, counted, listed
from ..model.line import Line
from ..model.move import Move
from ..model.rules import CELL_NAMES, HOME
from ..solver.result import Verdict
from .answers import Answer, WayBack
from .autoplay import cards_kept_back, kept_back
from .captions import captions
from .reasons import consequence
from .wording import clause

MOST_NAMED = 8


class Turn(NamedTuple):
    """A turn is `line.moves[start]`, together with the cards that go home after it.

    Attributes:
        number: that of the move, or 0 for the cards that go home before the first.
        aside: what goes home afterwards, and what must not.
    """

    start: int
    number: int
    stage: str
    text: str
    aside: str


def headline(answer: Answer) -> str:
    """Return whether the game can be won. Only a fresh deal is spoken of as a deal."""
    guesses, number = answer.guesses, answer.board.number
    if answer.board.is_won:
        return "This game is won already."
    if guesses[Verdict.SOLVED] and guesses[Verdict.UNSOLVABLE]:
        return "That depends on the cards that were filled in."
    whose = "your" if answer.verdict == Verdict.UNSOLVABLE else "this"
    what = f"{whose} position" if number is None else f"deal {number}"
    what = "this layout" if answer.setup.guessed else what
    return {
        Verdict.SOLVED: f"Yes, {what} can be won.",
        Verdict.UNSOLVABLE: f"No, {what} cannot be won.",
        Verdict.UNKNOWN: f"It is not known whether {what} can be won.",
    }[answer.verdict]


def explanation(answer: Answer) -> list[str]:
    """Return what the verdict rests on, and then why the game is lost or what the plan asks."""
    found = [_guesses(answer)] if answer.setup.guessed else []
    # Cards that were misread would not make a numbered deal.
    if (doubts := answer.setup.doubts) and answer.board.number is None:
        found.append(f"The picture was not clear about {some_cards(doubts)}.")
    if answer.verdict == Verdict.UNKNOWN:
        found.append("The search ran out before it found a win or a proof.")
    elif answer.plan is None:
        stuck = "Every line was tried." if answer.board.legal_moves() else "No move is left."
        found.append(f"{stuck} {consequence(answer.obstacle)}" if answer.obstacle else stuck)
    elif kept := cards_kept_back(answer.plan):
        found.append(
            f"This plan keeps {some_cards(kept)} in play for a while. If your app sends home "
            "every card that it can, turn that off."
        )
    return found


def some_cards(cards: Iterable[Card]) -> str:
    """Return cards by their names, or by their count if they are many."""
    labels = [card.label for card in sorted(cards)]
    return f"the {listed(labels)}" if len(labels) <= MOST_NAMED else counted(len(labels), "card")


def turns_of(plan: Line) -> Iterator[Turn]:
    """Yield what a player does, a turn at a time."""
    stages, texts = captions(plan, None)
    starts = [at for at, move in enumerate(plan.moves) if move.target != HOME or at == 0]
    number = 0
    for start, stop in pairwise([*starts, len(plan.moves)]):
        after, is_move = plan.boards[stop], plan.moves[start].target != HOME
        sent = [
            plan.boards[at].piles[plan.moves[at].source][-1] for at in range(start + is_move, stop)
        ]
        cards = "all the rest" if after.is_won else sent and f"the {listed(c.label for c in sent)}"
        number += is_move
        if is_move:
            stage = next(stage.text for stage in reversed(stages) if stage.start <= start)
            text, aside = (
                texts[start],
                f"Then send {cards} home, if your app does not." if sent else "",
            )
        else:
            stage, text, aside = "", f"Send {cards} home.", "Your app may do that by itself."
        if kept := kept_back(after):
            aside += f" Do not send {some_cards(kept)} home yet."
        yield Turn(start, number, stage, text, aside.strip())


def way_back_text(back: WayBack) -> list[str]:
    """Return how to get to a position that can be won. The first sentence is the gist."""
    is_deal = back.earlier.number is not None
    start = f"deal {back.earlier.number}" if is_deal else "the earlier position"
    if back.verdict == Verdict.UNKNOWN:
        return [f"It is not known whether {start} can be won: the search ran out."]
    if back.verdict == Verdict.UNSOLVABLE:
        advice = "No Undo will help." if is_deal else "Try one from further back."
        return [f"{capitalized(start)} cannot be won either.", advice]
    whole_way = "Restart the game" if is_deal else "Go back there, if you have not yet"
    found = [f"{capitalized(start)} can be won.", f"{whole_way}, and follow its plan."]
    if back.route and back.at:
        found = [
            f"Undo until {_back_again(back.route.boards[back.at], back.route.moves[back.at])}.",
            f"The position shown can be won, and lies on one way from {start} to yours. If your "
            "table then differs, you played in another order: take a new screenshot.",
        ]
    if mistake := back.mistake:
        cause = f" {mistake.reason.text}" if mistake.cause else ""
        losing = clause(mistake.board, mistake.move)
        found.append(f"Once there, do not {losing}: that loses.{cause}")
    if back.at and not is_deal:  # Its picture may have been taken after some Undos.
        found.append(f"If you are back at {start} already, stay: it can be won too.")
    return found


def _back_again(board: Board, move: Move) -> str:
    pile = board.piles[move.source]
    under = pile[: -move.count]
    where = "in a free cell" if move.source in CELL_NAMES else f"in {pile_name(move.source)}"
    on = f"on the {under[-1].label} " if under else ""
    return f"the {pile[-move.count].label} is back {on}{where}"


def _guesses(answer: Answer) -> str:
    guessed, guesses = answer.setup.guessed, answer.guesses
    given = f"You did not say where {some_cards(guessed)} {'lies' if len(guessed) == 1 else 'lie'}."
    if guesses.total() == 1:
        return given
    unknown = guesses[Verdict.UNKNOWN]
    return (
        f"{given} Of {guesses.total()} layouts that were tried, {guesses[Verdict.SOLVED]} can be "
        f"won{f', and {unknown} may be' * bool(unknown)}. The rest is about the one shown."
    )
