"""The build of WebAssembly learns the argument types of the kernel from these searches too."""

import freecell_widget as fc


def call_every_kernel():
    assert fc.solve(11982, trace=True).obstacle
    fc.solve(1, goal="natural")
    fc.solve(1, trace=True)
    fc.solve(fc.deal(551, rules=fc.Rules(cells=1)), goal="fast")
    fc.solve(3, goal="optimal", trace=True)
    fc.solve(1941, goal="fast")
