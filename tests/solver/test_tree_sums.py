import numpy as np
import pytest

from freecell_widget.solver.macro_moves import ancestry
from freecell_widget.solver.tree_sums import path_sums, subtree_sums


@pytest.mark.parametrize(("size", "reach"), [(1, 1), (70, 1), (200, 3), (200, 200)])
def test_sums_are_those_along_each_path(size, reach):
    rng = np.random.default_rng(size)
    parent = np.array([-1, *(rng.integers(max(n - reach, 0), n) for n in range(1, size))])
    values = rng.integers(0, 99, size)
    is_above = np.array([np.isin(np.arange(size), ancestry(parent, n)) for n in range(size)])
    assert path_sums(parent, values).tolist() == (is_above @ values).tolist()
    assert subtree_sums(parent, values).tolist() == (values @ is_above).tolist()
