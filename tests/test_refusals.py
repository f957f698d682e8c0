"""Bad input that reaches a library is still refused with our own error."""

import numpy as np
import pandas as pd
import pytest

import freecell_widget as fc
from freecell_widget.cli.inputs import source_of
from freecell_widget.formats import game_file

DEALS = pd.DataFrame({"deal": [1, 2], "level": ["easy", "hard"], "moves": [30, 40]})
RUNS = pd.DataFrame({"board": ["1"], "search": ["bfs"], "verdict": ["solved"], "expanded": ["x"]})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fc.Move(np.array([1, 2]), "a"), "No move goes from"),
        (lambda: fc.deal(1).run(["1"]), "no column or cell"),
        (lambda: fc.solve(1, effort=10**400), "at most 1,000"),
        (lambda: fc.Game(1).save("a\0b"), "no file's name"),
        (lambda: fc.survey([1], checkpoint="a\0b"), "no file's name"),
        (lambda: fc.mark_submissions("x" * 5_000, [1]), "not a folder"),
        (lambda: fc.read_trace(f"Iteration: 0\nDepth: {'9' * 5_000}\n{fc.deal(1)}"), "no board"),
        (lambda: game_file.loads(b"from a damaged store"), "not text"),
        (lambda: fc.plot.deal_map(DEALS.assign(deal=None)), "'deal' is empty"),
        (lambda: fc.plot.length(DEALS.assign(moves="x")), "'moves' must hold numbers"),
        (lambda: fc.plot.comparison(RUNS), "'expanded' must hold numbers"),
    ],
)
def test_it_is_refused_with_its_cause(call, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        call()


@pytest.mark.parametrize("blank", ["", "  "])
@pytest.mark.parametrize(
    "call",
    [
        lambda name: fc.ProblemSet([1], store=None).hand_in("unused.json", name=name),
        lambda name: fc.search(1, algorithm=name),
        lambda name: fc.publish(1, name),
        lambda name: fc.publish(name, "unused.html"),
        lambda name: fc.Stepper(fc.Line(1, "1a")).save(name),
        lambda name: fc.Game(1).save(name),
        fc.ProblemSet.load,
        lambda name: source_of(name, 1),
        fc.Lesson,
        fc.deal,
    ],
)
def test_an_empty_name_is_called_so_in_words(call, blank):
    with pytest.raises(fc.FreeCellError, match=r"empty|blank|^Give your name\.$") as refusal:
        call(blank)
    assert repr(blank) not in str(refusal.value)
