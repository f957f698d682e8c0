"""A search that shares nothing with the solver: every single-card step, and no pruning at all."""


def _start(board):
    held = tuple(sorted(card for card in board.cells if card))
    return tuple(sorted(board.columns)), held, board.foundations


def can_win(board):
    """Whether any sequence of steps wins."""
    stack = [_start(board)]
    seen = set(stack)
    while stack:
        state = stack.pop()
        if sum(state[2]) == 4 * board.rules.ranks:
            return True
        children = set(_children(board.rules, *state)) - seen
        seen |= children
        stack += sorted(children, key=lambda child: sum(child[2]))
    return False


def fewest_steps(board, limit):
    """The length of a shortest win, or None. Raises OverflowError past `limit` positions."""
    rules = board.rules
    level = {_start(board)}
    seen, steps = set(level), 0
    while level:
        if any(sum(home) == 4 * rules.ranks for *_, home in level):
            return steps
        level = {child for state in level for child in _children(rules, *state)} - seen
        seen |= level
        steps += 1
        if len(seen) > limit:
            raise OverflowError
    return None


def _children(rules, columns, cells, home):
    lifts = [
        (c[-1], (*columns[:i], c[:-1], *columns[i + 1 :]), cells)
        for i, c in enumerate(columns)
        if c
    ]
    lifts += [(card, columns, cells[:i] + cells[i + 1 :]) for i, card in enumerate(cells)]
    for card, rest, held in lifts:
        rank, suit = divmod(card, 4)
        if home[suit] == rank:
            yield tuple(sorted(rest)), held, (*home[:suit], rank + 1, *home[suit + 1 :])
        if len(held) < rules.cells:
            yield tuple(sorted(rest)), tuple(sorted((*held, card))), home
        for i, column in enumerate(rest):
            if column:
                over, other = divmod(column[-1], 4)
                suits = suit == other if rules.by_suit else (suit in (1, 2)) != (other in (1, 2))
                fits = suits and over == rank + 1
            else:
                fits = not rules.kings_only or rank + 1 == rules.ranks
            if fits:
                yield tuple(sorted((*rest[:i], (*column, card), *rest[i + 1 :]))), held, home
