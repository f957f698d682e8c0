"""These searches call every function of the kernel. They import nothing else of the tests."""

import freecell_widget as fc
from freecell_widget.solver import engine


def call_every_kernel():
    """Return the names of the functions that have been called."""
    assert fc.solve(11982, trace=True).obstacle
    fc.solve(1, goal="natural")
    fc.solve(1, trace=True)
    fc.solve(fc.deal(551, rules=fc.Rules(cells=1)), goal="fast")
    fc.solve(3, goal="optimal", trace=True)
    fc.solve(1941, goal="fast")
    return sorted(engine._functions)
