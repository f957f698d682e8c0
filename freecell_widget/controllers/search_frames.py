"""These are the frames of the search explorer."""

from typing import TypedDict

from .frames import Piles


class TreeFrame(TypedDict):
    """A search is sent as little-endian arrays.

    `x` and `h` have floats of 32 bits. The others have integers, whose size is in the first byte.
    `frontier` and `duplicates` have an entry for each time, and the others one for each node.
    `twin` is the node of the other search that has the same position, or -1. Unless
    `knowsDrops`, a node that is not expanded may have been dropped though `dropped` has -1.
    `example` has moves that lead to a node, or is empty.
    """

    name: str
    title: str
    summary: str
    shutIn: list[str]
    furthest: int
    unit: str
    isScored: bool
    isCapped: bool
    knowsDrops: bool
    example: str
    parent: bytes
    depth: bytes
    made: bytes
    expanded: bytes
    dropped: bytes
    solution: bytes
    home: bytes
    twin: bytes
    x: bytes
    h: bytes
    frontier: bytes
    duplicates: bytes


class ComparisonFrame(TypedDict):
    """`parting` has the node of each search at which they first differ, or is empty."""

    summary: str
    parting: list[int]


class NodeEntry(TypedDict):
    id: int
    move: str
    h: float | None


class NodeFrame(NodeEntry):
    """`terms` is None where a saved page has not kept them."""

    search: int
    piles: Piles
    g: int
    terms: list[tuple[str, float]] | None
    fate: str
    children: list[NodeEntry]
    path: list[NodeEntry]


class SavedNode(NodeEntry):
    """`changed` has the piles that differ from those of the node's parent."""

    changed: Piles
    g: int
    terms: list[tuple[str, float]] | None
    fate: str
