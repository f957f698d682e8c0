"""A game is a tree that only grows, so a save adds nothing to one that has all its moves."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..model.errors import FreeCellError
from ..model.tree import Node, path_to
from ..play.game import Game
from ..storage.draft_groups import Draft
from ..storage.drafts import digest
from ..storage.games import UNFINISHED, WON, GameRow
from ..storage.tables import Save, Tables


class _State(NamedTuple):
    """This is a save or a practice game, replayed. Of two with one tree, the later one stands."""

    root: Node
    time: tuple[float, float]

    def covers(self, other: "_State") -> bool:
        return _contains(self.root, other.root) and (
            self.time >= other.time or not _contains(other.root, self.root)
        )


def merge_games(mine: Tables, theirs: Tables) -> Iterator[bool]:
    """Merge the games into `mine`. For each that has changed, yield whether it is new."""
    my_saves, their_saves = _by_game(mine.saves), _by_game(theirs.saves)
    for their_id, row in theirs.games.items():
        saves = their_saves[their_id]
        if mine.games.get(their_id) == row and my_saves[their_id] == saves:
            continue
        id = _id_here(their_id, saves, mine.games, my_saves)
        old, own = mine.games.get(id), my_saves[id]
        before = dict(own)
        for save_id, save in saves.items():
            if old and not _make_room(own, save):
                continue
            # Under a new id, no table or tab that has the game open can write over it.
            while save_id in mine.saves or save_id in own or (old and save_id in saves):
                save_id = digest(f"{save_id} {save.updated} {save.text}")[:16]
            own[save_id] = save._replace(game=id)
        for save_id in before.keys() - own.keys():
            del mine.saves[save_id]
        mine.saves |= own
        latest = max(own, key=lambda save_id: own[save_id].updated, default=None)
        mine.games[id] = _merged_row(old, row, bool(own) and latest not in before) if old else row
        if mine.games[id] != old or own != before:
            yield old is None


def merge_practice(mine: dict[str, Draft], theirs: Mapping[str, Draft]) -> Iterator[bool]:
    """Merge practice games likewise. One that is continued gets a new key, so compare them all."""
    before = dict(mine)
    for key, draft in theirs.items():
        if before.get(key) == draft:
            continue
        group = key.rpartition(":")[0] + ":"
        own = {k: d for k, d in before.items() if k.startswith(group) and k in mine}
        count = len(own)
        if _make_room(own, draft):
            for covered in [k for k in before if k.startswith(group) and k not in own]:
                mine.pop(covered, None)
            while key in mine:
                key = group + digest(key + draft.text)[:16]
            mine[key] = draft
            yield len(own) == count


def _by_game(saves: Mapping[str, Save]) -> defaultdict[str, dict[str, Save]]:
    found = defaultdict[str, dict[str, Save]](dict)
    for id, save in saves.items():
        found[save.game][id] = save
    return found


def _id_here(
    id: str,
    saves: Mapping[str, Save],
    games: Mapping[str, GameRow],
    my_saves: Mapping[str, Mapping[str, Save]],
) -> str:
    """Return the id of a game in this store. A game file that was edited gives one id two deals."""
    if not (saved := _first_readable(saves)):
        return id
    # An autosave gives the second deal this id.
    renamed = hashlib.sha256(ascii((id, saved.start)).encode()).hexdigest()[:16]
    for found in (id, renamed, saved.id or id):
        if found in games:
            own = _first_readable(my_saves.get(found, {}))
            if own.start == saved.start if own else found == id:
                return found
    return renamed if id in games else id


def _first_readable(saves: Mapping[str, Save]) -> SavedGame | None:
    for save in saves.values():
        with suppress(FreeCellError):
            return game_file.loads(save.text)
    return None


def _merged_row(mine: GameRow, theirs: GameRow, is_theirs_latest: bool) -> GameRow:
    """These are the rules by which two kernels write one game."""
    if mine.outcome == WON:
        return mine
    row = mine._replace(assisted=mine.assisted or theirs.assisted, level=mine.level or theirs.level)
    if theirs.outcome == WON or is_theirs_latest:
        row = row._replace(moves=theirs.moves, seconds=theirs.seconds)
    if theirs.outcome == WON or mine.outcome == UNFINISHED:
        row = row._replace(outcome=theirs.outcome, ended=theirs.ended)
    return row


def _make_room(own: dict[str, Save] | dict[str, Draft], new: Save | Draft) -> bool:
    """Return whether `new` adds anything. If so, take out of `own` what it makes needless."""
    if any(old.text == new.text and old.updated >= new.updated for old in own.values()):
        return False
    state = _state(new)
    states = {key: found for key, old in own.items() if (found := _state(old))}
    if state is None or any(old.covers(state) for old in states.values()):
        return False
    for key, old in states.items():
        if state.covers(old):
            del own[key]
    return True


def _state(row: Save | Draft) -> _State | None:
    with suppress(FreeCellError):  # A damaged save is left as it is.
        saved = game_file.loads(row.text)
        return _State(path_to(Game.from_snapshot(saved).node)[0], (row.updated, saved.seconds))
    return None


def _contains(root: Node, other: Node) -> bool:
    waiting = [(root, other)]
    while waiting:
        node, wanted = waiting.pop()
        children = {child.move: child for child in node.variations}
        for child in wanted.variations:
            if child.move not in children:
                return False
            waiting.append((children[child.move], child))
    return root.board == other.board
