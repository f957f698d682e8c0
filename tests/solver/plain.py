"""A search that shares nothing with the solver: every single-card step, and no pruning at all."""

from functools import cache


def _start(board):
    """Piles are bytes, which are quick to sort and to hash."""
    held = bytes(sorted(card for card in board.cells if card))
    return tuple(sorted(map(bytes, board.columns))), held, board.foundations


def can_win(board):
    """Whether any sequence of steps wins."""
    stack, children_of = [_start(board)], _stepper(board.rules)
    seen = set(stack)
    while stack:
        state = stack.pop()
        if sum(state[2]) == 4 * board.rules.ranks:
            return True
        children = set(children_of(*state)) - seen
        seen |= children
        stack += sorted(children, key=lambda child: sum(child[2]))
    return False


def fewest_steps(board, limit):
    """The length of a shortest win, or None. Raises OverflowError past `limit` positions."""
    rules, children_of = board.rules, _stepper(board.rules)
    level = {_start(board)}
    seen, steps = set(level), 0
    while level:
        if any(sum(home) == 4 * rules.ranks for *_, home in level):
            return steps
        level = {child for state in level for child in children_of(*state)} - seen
        seen |= level
        steps += 1
        if len(seen) > limit:
            raise OverflowError
    return None


def _fits(rules, card, top):
    """Whether a card may go on a column whose last card, if it has any, is in `top`."""
    rank, suit = divmod(card, 4)
    if not top:
        return not rules.kings_only or rank + 1 == rules.ranks
    over, other = divmod(top[0], 4)
    suits = suit == other if rules.by_suit else (suit in (1, 2)) != (other in (1, 2))
    return suits and over == rank + 1


@cache
def _stepper(rules):
    """Return a function that yields every position that is one step from the given one."""
    cards = [bytes([card]) for card in range(4 * rules.ranks)]
    hosts = {card: {top for top in (b"", *cards) if _fits(rules, *card, top)} for card in cards}

    def children(columns, cells, home):
        tops = [column[-1:] for column in columns]
        lifts = [(cells[i : i + 1], columns, cells[:i] + cells[i + 1 :]) for i in range(len(cells))]
        for i, top in enumerate(tops):
            if top:
                rest = list(columns)
                rest[i] = rest[i][:-1]
                lifts.append((top, rest, cells))
        for card, rest, held in lifts:
            rank, suit = divmod(card[0], 4)
            if home[suit] == rank:
                yield tuple(sorted(rest)), held, (*home[:suit], rank + 1, *home[suit + 1 :])
            if len(held) < rules.cells:
                yield tuple(sorted(rest)), bytes(sorted(held + card)), home
            for i, top in enumerate(tops):
                if top in hosts[card]:
                    after = list(rest)
                    after[i] += card
                    yield tuple(sorted(after)), held, home

    return children
