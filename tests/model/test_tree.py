import copy
import gc
import pickle
import random

import pytest

import freecell_widget as fc
from freecell_widget.model.tree import walk


def test_every_node_of_a_random_tree_has_its_line():
    rng, nodes = random.Random(1), [fc.Node(617)]
    for _ in range(300):
        node = rng.choice(nodes)
        nodes += [node.add_variation(move) for move in node.board.legal_moves()[:1]]
        nodes += [node.add_variation(move) for move in node.board.legal_moves()[-1:]]
    assert sorted(walk(nodes[0]), key=id) == sorted(set(nodes), key=id)
    for node in nodes:
        line = fc.Line(617, node.line.moves)
        assert (line.end, line.move_count) == (node.board, node.move_count)
        assert len({child.move for child in node.variations}) == len(node.variations)


def test_a_variation_is_promoted_to_the_main_line():
    root = fc.Node(617)
    first, other = root.add_variation("83"), root.add_variation("1a")
    leaves = other.add_variation("2b"), other.add_variation("3b")
    assert [node.is_mainline for node in (root, first, *leaves)] == [True, True, False, False]
    leaves[1].promote_to_main()
    assert [node.is_mainline for node in (root, first, *leaves)] == [True, False, False, True]
    assert root.variations == (other, first)


def test_bad_input_changes_nothing():
    node = fc.Node(617)
    with pytest.raises(fc.IllegalMoveError, match="red queen"):
        node.add_variation("12")
    with pytest.raises(fc.FreeCellError, match="A mark must be"):
        node.mark = "!!!"
    with pytest.raises(fc.FreeCellError, match="must be text"):
        node.comment = None
    assert (node.variations, node.mark, node.comment) == ((), "", "")


@pytest.mark.slow
def test_a_line_of_ten_thousand_moves_needs_no_recursion(tmp_path):
    game = fc.Game(617)
    game.play("1a" + " ab ba" * 5_000)
    game.node.comment, game.node.mark = "At last.", "?!"
    game.node.promote_to_main()
    for node in (copy.deepcopy(game.node), pickle.loads(pickle.dumps(game.node))):
        assert (node.line, node.comment, node.mark) == (game.line, "At last.", "?!")
    game.save(tmp_path / "long")
    assert fc.Game.load(tmp_path / "long").move_count == 10_001
    end = game.node
    game.restart()
    game.go_to(end)
    assert (game.node.is_mainline, game.move_count) == (True, 10_001)
    del game, node, end
    assert gc.collect() > 10_000
