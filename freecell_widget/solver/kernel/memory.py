"""These records are the memory that Python and the kernel share. This module needs no Numba.

A set of cards is an integer with one bit for each card. `position.py` has a worked example.
"""

from typing import Any

import numpy as np

# A type checker cannot see the fields of NumPy records, or of arrays of them.
Record = Any
Array = Any

MAX_COLUMNS = MAX_CELLS = 10
END_OF_PILE = 63  # This byte closes a pile in the bytes that describe a board.
HEADER = 6  # So many bytes of those have the rules.
CARD_MASK = 63  # The low six bits of an encoded move are its card.
TO_CELL, TO_EMPTY, TO_HOME = 60, 61, 62  # These are the destinations that are not a card.
MAX_MOVES = 128  # A position has at most 10 parks, 20 moves onto cards and 52 to an empty column.


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


POSITION = np.dtype(
    [
        ("columns", np.int64, (MAX_COLUMNS,)),
        ("cells", np.int64),
        ("home", np.int64),
        ("tops", np.int64),  # the exposed cards of the columns
    ]
)

# A game holds what stays the same throughout a search.
GAME = np.dtype(
    [
        ("start", POSITION),
        ("width", np.int64),  # the number of columns
        ("cell_count", np.int64),
        ("deck", np.int64),
        ("by_suit", np.int64),
        ("fillers", np.int64),  # the cards that may fill an empty column
        # These tables are indexed by the number of a buried part.
        ("cards", np.int64, (64,)),  # its cards
        ("reveal", np.int64, (64,)),  # the column once the run on it has gone
        ("head", np.int64, (64,)),  # the card that lies on it
        ("outranks", np.int64, (64,)),  # the cards that outrank one of its cards
        ("blocks", np.int64, (64,)),  # the cards that outrank one of its cards in their own suit
        ("cost", np.int64, (64,)),  # its part of the score
        # These two weights depend only on whether anything is buried, and spare a branch.
        ("of_run", np.int64, (64,)),
        ("of_base", np.int64, (64,)),
        # This one is indexed by a card.
        ("level", np.int64, (64,)),  # how many cards lie beneath it at the start
        # This part of the score is indexed by how many cells and how many columns are filled.
        ("crowding", np.int64, (MAX_CELLS + 1, MAX_COLUMNS + 1)),
    ]
)
# These are the parts of one position's score. `heads` and `hidden` are the cards on and in its
# buried parts, and `total` leaves out what they and the cells add.
PARTS = np.dtype(
    [("columns", np.int64, (MAX_COLUMNS,)), *_fields(np.int64, "total heads hidden of_hidden")]
)

# A macro move parks a set of cards, moves one card or run, and leaves a set of cards home.
MACRO_MOVE = np.dtype(_fields(np.int64, "parked card onto home"))

# The score is a weighted sum of these features.
FEATURES = (
    # A card that lies out of sequence,
    "break",
    "break_rank",  # by its rank,
    "break_covers",  # if it covers a lower card,
    "break_gap",  # by how many ranks,
    "break_lower",  # by how many lower cards it covers,
    "break_blocks",  # if one of them is of its suit,
    "break_hosts",  # by how many of the cards that would take it are beneath it,
    "break_guests",  # and by how many that it would take,
    "break_rise",  # and if it outranks the card right under it.
    # A card in a run on a buried part,
    "run",
    "run_covers",  # if it covers a lower card,
    "run_blocks",  # if one of them is of its suit.
    "base",  # ranks by which the bottom card of a column with a buried part is short of a king
    "clean_base",  # the same for a column that is one run
    "next_depth",  # cards over those that the foundations need next
    "first_depth",  # cards over the lowest of those
    "second_depth",  # cards over those needed after them
    "next_buried",  # needed cards that are buried
    "left",  # cards not home
    "cell",  # cards in cells,
    "cell_rank",  # by their ranks,
    "cell_fits",  # if an exposed card takes them,
    "cell_pairs",  # and if another in a cell would.
    "head_fits",  # runs on buried parts that an exposed card takes
    "free_0",  # no empty cell
    "free_1",
    "free_2",
    "empty_0",  # no empty column
    "empty_1",
    "empty_2",
    "room_0",  # no empty cell or column
    "room_1",
    "room_2",
    "room_3",
    # Not of the position: how often the search has met these buried parts, or held a card back.
    "visit",
    "held",
)
WEIGHTS = np.dtype([(f"{name}_", np.int64) for name in FEATURES])

# The dive

DIVE_BUCKETS, DIVE_SEEN, DIVE_LAYOUTS = 2048, 4096, 2048
# Once a node has left the queue, its link notes when, for a trace: -2t if it was the t-th to be
# expanded, and -2t - 1 if it was dropped as a duplicate.
DIVE_NODE = np.dtype(
    [("position", POSITION), *_fields(np.int32, "parent link move bucket onto made")]
)
DIVE = np.dtype(
    [
        ("game", GAME),
        ("parts", PARTS),
        ("limit", np.int64),  # the most nodes that may be stored
        ("stored", np.int64),
        ("expanded", np.int64),
        ("heads", np.int32, (DIVE_BUCKETS,)),  # the newest node of each score
        ("seen", np.int32, (DIVE_SEEN,)),  # fingerprints; to overwrite one costs only time
        ("visits", np.int16, (DIVE_LAYOUTS,)),  # how often each layout was expanded
        ("moves", np.int32, (MAX_MOVES,)),
    ]
)
# A dive starts from a numbered deal, or with the number 0 from a board that is given. `length`
# counts the entries of its path, which is one more than the moves, and is 0 if it found none.
ATTEMPT = np.dtype(_fields(np.int64, "deal length expanded stored"))

# The beam

BEAM_BUCKETS = BEAM_LAYOUTS = 4096
# A child is only noted when it is scored, and is built again if it is kept.
BEAM_CHILD = np.dtype([("home", np.int64), *_fields(np.int32, "parent link move onto")])
BEAM = np.dtype(
    [
        ("game", GAME),
        ("parts", PARTS),
        ("moved", POSITION),
        ("outcome", POSITION),
        ("floor", np.int64),  # the score of the first bucket
        ("longest", np.int64),  # the most cards that a move may carry
        ("children", np.int64),
        ("duplicates", np.int64),
        ("visit_cost", np.int64),
        ("visits", np.int32, (BEAM_LAYOUTS,)),  # how many of this level have had each layout
        ("heads", np.int32, (BEAM_BUCKETS,)),  # the newest child of each score
        ("moves", np.int32, (MAX_MOVES,)),
    ]
)

# The simulated player

# A prospect is the end of a line that the player has in mind. `cost` is what its moves have added
# to its value, and `focus` is the column that it last took a card from.
PROSPECT = np.dtype(
    [("position", POSITION), *_fields(np.int64, "value cost hash focus parent card onto")]
)
PLAYED = np.dtype([("home", np.int64), *_fields(np.int32, "parent card onto")])
# `depth` is the level of the trail that starts with the win, or else with the best position.
# The other two are the card and the destination of the game's first move.
OUTCOME = np.dtype(_fields(np.int64, "won depth first_card first_onto"))
PLAYER = np.dtype(
    [
        ("game", GAME),
        ("child", PROSPECT),
        ("horizon", np.int64),  # The player is bound to a move once this many more are in mind.
        ("patience", np.int64),  # The player gives up after this many moves without progress.
        ("crowding", np.int64),  # the cost of a move that leaves at most one cell free
        ("switching", np.int64),  # the cost of turning to another column
        ("blur", np.int64),  # the most by which the value of a position is off, either way
        ("comfort", np.int64),  # With room to move so many cards, one line is kept in mind.
        ("is_tidy", np.int64),  # A tidy player seldom breaks up a run.
        ("size", np.int64),  # how many prospects are kept so far
        ("worst", np.int64),  # the index of the worst of them
        ("moves", np.int32, (MAX_MOVES,)),
    ]
)

# The complete search and A*

SEARCH_BUCKETS, SEARCH_LAYOUTS = 4096, 1 << 16
MAX_CHILDREN = 640  # Each of 52 cards can go to two cards or ten columns, and four can go home.
ROOT = 1  # The index 0 means no node.
EXPANDED = 1 << 31  # This bit marks a link that now says when its node was expanded.
RUNNING, SOLVED, EXHAUSTED, FULL = range(4)
NODE = np.dtype([*_fields(np.int64, "low high"), *_fields(np.uint32, "parent link")])
# For A*, `least` and `most` bound the length of a child's win with unlimited cells.
CHILD = np.dtype(
    [("position", POSITION), *_fields(np.int64, "parked card onto low high least most")]
)
# For each card that parks can expose, this is its column as it then is. The entry at
# 52 + column stands for the ground under that column.
REACH = np.dtype(_fields(np.int64, "column word parked"))
SEARCH = np.dtype(
    [
        ("game", GAME),
        ("position", POSITION),
        ("stored", np.int64),  # also the index of the newest node
        ("expanded", np.int64),
        ("room", np.int64),  # how many nodes there may be before Python makes more room
        ("index_mask", np.int64),  # the bits of a hash slot that hold a node's index
        ("best", np.int64),  # the lowest bucket that may have a node
        ("bound", np.int64),  # for A* the length to beat, and otherwise the first bucket's score
        ("goal", np.int64),
        ("heads", np.uint32, (SEARCH_BUCKETS,)),
        ("visits", np.uint32, (SEARCH_LAYOUTS,)),
    ]
)

# These are the cards that some position uncovers or has at home, and the most at home at once.
REACHED = np.dtype(_fields(np.int64, "uncovered home most_home"))

MAX_TRIES = 128  # After this many branches, `can_clear` gives up its proof.
BOUND = np.dtype(
    [
        # These two are indexed by the number of a buried part.
        ("blockers", np.int64, (64,)),  # how many blockers it has
        ("height", np.int64, (64,)),  # how many tabulated cards it has, with the one on it
        # These two are indexed by a column.
        ("stride", np.int64, (MAX_COLUMNS,)),  # what one of its cards adds to a table index
        ("piles", np.int64, (MAX_COLUMNS, 53)),  # its lowest n tabulated cards
        # These two are indexed by a card.
        ("above", np.int64, (64,)),  # the cards over it
        ("share", np.int64, (64,)),  # what it adds to the table index
        ("stack", np.int64, (4 * MAX_TRIES, 3)),
        ("calls", np.int64),  # how often `can_clear` has been called
        ("met", np.int64, (64, 3)),  # cards that were left, in which call, and with how many steps
    ]
)
