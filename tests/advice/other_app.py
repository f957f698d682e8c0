"""A player follows an answer's words in another app, on rules that are not the model's."""

import random
import re

import freecell_widget as fc
from freecell_widget.advice.verdicts import Judge, distinct_moves
from freecell_widget.model.board import canonical_key
from freecell_widget.model.line import play_out, settled

from .plain_table import RANK, Step, Table

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"


def _lowest(table, suits):
    return min((RANK[card] for card in table.cards if card[-1] in suits), default=14)


def _is_keenly_safe(table, card):
    same, other = ("♦♥", "♣♠") if card[-1] in "♦♥" else ("♣♠", "♦♥")
    return _lowest(table, other) >= RANK[card] - 1 and _lowest(table, same) >= RANK[card] - 2


# Each says whether an app sends home a card that can go.
APPS = {
    "none": lambda table, card: False,
    "aces": lambda table, card: RANK[card] == 1,
    "safe": Table.is_safe,
    "keen": lambda table, card: table.is_safe(card) or _is_keenly_safe(table, card),
    "all": lambda table, card: True,
}


def sent_home(table, may_go):
    for card in filter(None, (*table.tops, *table.cells)):
        if table.is_next(card) and may_go(table, card):
            return sent_home(table.play(Step(card, "home")), may_go)
    return table


def follow(board, turns, app):
    """Do what each text says. Yield the table before each, and the one at the end."""
    table = sent_home(Table.of(board), app)
    for text in turns:
        yield table
        if not text.startswith("Send"):
            table = sent_home(_moved(table, text), app)
        order = re.search(r"(?:^Send|Then send) (.*?) home", text)
        if order and order[1] == "all the rest":
            table = sent_home(table, APPS["all"])
        for card in re.findall(CARD, order[1]) if order else ():
            if table.place(card) != "home":
                table = sent_home(_played(table, Step(card, "home")), app)
    yield table


def _moved(table, text):
    run = rf"the ({CARD})(?:–{CARD} run)?"
    if match := re.match(f"Park {run}", text):
        return _played(table, Step(match[1], "cell"))
    if match := re.match(f"Put {run} on the ({CARD})", text):
        return _played(table, Step(*match.groups()))
    column, card = re.match(rf"Start column (\d+) with {run}", text).groups()
    assert not table.columns[int(column) - 1], text
    return _played(table, Step(card, "column"), int(column) - 1)


def _played(table, step, pile=None):
    assert not table.why_not(step), (step, table)
    return table.play(step, pile)


def stuck_game(start, slips=0.25):
    """Play a plan with random slips, and go on after the game is lost until no move is new."""
    rng, board, moves, judge = random.Random(start.number), start, [], Judge(20_000)
    seen, plan = {canonical_key(board)}, []
    while not board.is_won and len(moves) < 90:
        after = distinct_moves(board)
        fresh = [move for move in after if canonical_key(settled(after[move])) not in seen]
        if not fresh:
            break
        if not plan and judge(board) == "solved":
            plan = [move for move in judge.plan(board) or () if move.target != "h"]
        move = plan[0] if plan and plan[0] in fresh and rng.random() > slips else rng.choice(fresh)
        plan = plan[1:] if plan[:1] == [move] else []
        played = play_out(board, move, autoplay=True)
        moves, board = moves + [move for move, _ in played], played[-1][1]
        seen.add(canonical_key(board))
    return fc.Line(start, moves)


def undone(game, advice):
    """Return the position at which a player stops who presses Undo as the advice says."""
    pattern = rf"Undo until the ({CARD}) is back (?:on the ({CARD}) )?in (a free cell|column)"
    if (match := re.match(pattern, advice)) is None:
        return game.start
    place = match[2] or match[3].split()[-1]
    there = (board for board in game.boards[::-1] if Table.of(board).place(match[1]) == place)
    return next(there, game.start)
