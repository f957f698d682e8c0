"""Decide a deal whose complete search does not fit in memory.

    python scripts/decide_deal.py 982 --cells 2

This makes the same moves and keys as the solver's complete search. No move buries a card again or
brings one back from home, so positions fall into layers by their buried cards and cards left, and
no move leads to an earlier layer. Only one layer is in memory. Moves into later ones wait on disk,
so the script can be stopped and run again.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

import freecell_widget as fc
from freecell_widget.solver.kernel import memory
from freecell_widget.solver.kernel.jit import count, inline, mix
from freecell_widget.solver.kernel.nodes import add, begin, expand, fetch_key, find, reindex
from freecell_widget.solver.kernel.position import BURIED
from freecell_widget.solver.paths import encode

KEY = np.dtype([("low", np.int64), ("high", np.int64)])
BATCH = 1 << 22
RECENT = 1 << 22  # So many keys that were written are remembered, which spares the disk repeats.
PARTS = 16
WON = 0
compiled = njit(_nrt=False, error_model="numpy")


@inline
def layer_of(game: Any, position: Any) -> int:
    """No move changes which cards are buried or left without lowering their count."""
    left, buried = game.deck ^ position.home, 0
    for column in range(game.width):
        buried |= game.cards[position.columns[column] >> BURIED]
    part = mix(mix(mix(left) ^ buried)) >> 40 & PARTS - 1
    return (count(left) + count(buried)) * PARTS + part if left else WON


@compiled
def load_start(searches: Any, board: Any, nodes: Any, slots: Any) -> int:
    begin(searches[0], board, nodes, slots)
    return layer_of(searches[0].game, searches[0].position)


@compiled
def add_keys(searches: Any, nodes: Any, slots: Any, keys: Any) -> None:
    for key in keys:
        slot = find(searches[0], nodes, slots, key.low, key.high)
        if not slots[slot]:
            add(searches[0], nodes, slots, slot, key.low, key.high, 0)


@compiled
def expand_some(searches: Any, nodes: Any, slots: Any, layer: int, scratch: Any) -> int:
    """Expand up to a batch of children. Return how many are in other layers, and left in `keys`."""
    search, (reach, children, keys, layers, recent), made, left = searches[0], scratch, 0, 0
    while search.expanded < search.stored and made < BATCH - memory.MAX_CHILDREN:
        search.expanded += 1
        size = expand(search, nodes[search.expanded], reach, children)
        made += size
        for index in range(size):
            fetch_key(search, children[index], slots)
        for index in range(size):
            child = children[index]
            layers[left] = layer_of(search.game, child.position)
            if layers[left] == layer:
                slot = find(search, nodes, slots, child.low, child.high)
                if not slots[slot]:
                    add(search, nodes, slots, slot, child.low, child.high, 0)
                continue
            seen = recent[mix(mix(child.low) ^ child.high) & RECENT - 1]
            if seen.low != child.low or seen.high != child.high:
                seen.low = keys[left].low = child.low
                seen.high = keys[left].high = child.high
                left += 1
    return left


class Layer:
    """A layer has each of its positions once."""

    def __init__(self, board: fc.Board, capacity: int) -> None:
        self.searches, self.nodes = np.zeros(1, memory.SEARCH), np.empty(capacity + 1, memory.NODE)
        self.search, self.slots, self.room = self.searches[0], np.zeros(4, np.uint32), 0
        self.search["index_mask"] = (1 << capacity.bit_length()) - 1
        self.first_layer = load_start(self.searches, encode(board), self.nodes, self.slots)
        self.start_key = np.array([self.nodes[memory.ROOT].item()[:2]], KEY)
        self.search["stored"] = 0

    def arrays(self) -> tuple[Any, Any, Any]:
        """Return the kernel's arrays, with room for one more batch."""
        stored = int(self.search["stored"])
        if stored + BATCH > self.room:
            self.room = min(2 * (stored + BATCH), len(self.nodes) - 1)
            if stored + BATCH > self.room:
                raise SystemExit(f"Unknown: a layer has more than {stored:,} positions.")
            self.slots = None
            self.slots = np.zeros(self.room * 5 // 4, np.uint32)
            reindex(self.searches, self.nodes, self.slots, memory.ROOT, stored + 1)
        return self.searches, self.nodes, self.slots


def search_layer(table: Layer, number: int, folder: Path) -> dict[str, Any]:
    """Search one layer. Return its number of positions, and the size of each file it wrote."""
    written: Counter[str] = Counter()
    for path in folder.glob(f"*-from-{number}.keys"):  # An earlier run was stopped here.
        path.unlink()
    for path in folder.glob(f"{number}-from-*.keys"):
        with path.open("rb") as file:
            while data := file.read(BATCH * KEY.itemsize):
                add_keys(*table.arrays(), np.frombuffer(data, KEY))
    keys, layers = np.empty(BATCH, KEY), np.empty(BATCH, np.int64)
    reach, children = np.empty(64, memory.REACH), np.empty(memory.MAX_CHILDREN, memory.CHILD)
    scratch = reach, children, keys, layers, np.full(RECENT, -1, KEY)
    while table.search["expanded"] < table.search["stored"]:
        left = expand_some(*table.arrays(), number, scratch)
        for later in np.bincount(layers[:left]).nonzero()[0]:
            if later > number:
                raise SystemExit("Unknown: a move led to an earlier layer.")
            with (folder / (name := f"{later}-from-{number}.keys")).open("ab") as file:
                written[name] += file.write(keys[:left][layers[:left] == later].tobytes())
    return {"positions": int(table.search["stored"]), "files": written}


def decide(board: fc.Board, folder: Path, capacity: int) -> str:
    """A file that is missing would make a false proof, so the log says what each must hold."""
    folder.mkdir(parents=True, exist_ok=True)
    log, start = folder / "layers.json", Layer(board, capacity)
    name = f"{start.first_layer}-from-start.keys"
    (folder / name).write_bytes(start.start_key.tobytes())
    done = {"start": {"positions": 0, "files": {name: KEY.itemsize}}}
    done |= json.loads(log.read_text()) if log.exists() else {}

    def inputs(number: int) -> dict[str, int]:
        files = (pair for layer in done.values() for pair in layer["files"].items())
        return {name: size for name, size in files if name.startswith(f"{number}-")}

    for number in range(start.first_layer, WON, -1):
        found = {path.name: path.stat().st_size for path in folder.glob(f"{number}-from-*.keys")}
        if str(number) not in done and inputs(number) and not inputs(WON):
            if found != inputs(number):
                return f"Unknown: files of layer {number} are missing or damaged."
            done[str(number)] = search_layer(Layer(board, capacity), number, folder)
            log.write_text(json.dumps(done))
            print(f"Layer {number}: {done[str(number)]['positions']:,} positions", flush=True)
        for name in found:
            (folder / name).unlink()
    total = sum(layer["positions"] for layer in done.values())
    return f"{'Solvable' if inputs(WON) else 'Unsolvable'}, after {total:,} positions."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deal", type=int)
    parser.add_argument("--cells", type=int, default=4)
    parser.add_argument("--work", type=Path, default=Path(".scratch/layers"))
    parser.add_argument("--gib", type=float, default=16, help="memory for one layer")
    args = parser.parse_args()
    deal = fc.deal(args.deal, rules=fc.Rules(cells=args.cells))
    print(decide(deal, args.work / f"{args.deal}-{args.cells}", int(args.gib * 2**30 / 29)))
