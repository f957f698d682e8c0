"""The public names are promises. api.txt lists those that the docs show."""

import doctest
import inspect
import re
from pathlib import Path

import pytest
import traitlets
from PIL import Image

import freecell_widget as fc

PINNED = Path(__file__).with_name("api.txt")
ROOT = PINNED.parents[1]
MANUAL = "\n".join(p.read_text("utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
# The first two are ipywidgets' own, and mkdocs.yml leaves out the last two.
NOT_IN_THE_MANUAL = {"open", "set_state", "snapshot", "from_snapshot"}
RETURNED_ONLY = ("Difficulty", "Hint", "Level", "Result", "Review", "Trace", "Verdict")
EXPORTS = {name: getattr(fc, name) for name in fc.__all__}
EXPORTS |= {f"plot.{name}": getattr(fc.plot, name) for name in fc.plot.__all__}
DOCSTRINGS = "\n".join(value.__doc__ or "" for value in EXPORTS.values())
CODE = "\n".join(re.findall(r"(?s)```.*?```|`[^`]+`|>>>[^\n]*", MANUAL + DOCSTRINGS))


def returned_types():
    """What users get hold of without naming it."""
    board, difficulty = next(iter(fc.SMALL_DEALS)), fc.difficulty(1)
    review, problems = fc.review(fc.Line(617, "1a 1b 1c")), []
    result = fc.search(board, algorithm=problems.append)
    found = [
        difficulty,
        difficulty.features,
        difficulty.bounds,
        difficulty.level,
        fc.Game(1).hint(),
    ]
    found += [
        review,
        review.notes[0],
        result.stats,
        result.verdict,
        *problems,
        fc.Puzzle(1).check(""),
    ]
    found += [fc.heuristics.blockers, fc.check_heuristic(lambda board: 99)]
    found.append(fc.read_screenshot(Image.new("RGB", (1, 1))))
    game = fc.Game(1)
    game.subscribe(found.append)
    found.append(game.clock)
    game.restart()
    return {type(value).__name__: type(value) for value in found}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name not in ("self", "cls")]
    return str(inspect.Signature(bare))


def is_shown(kind, name):
    """The API page shows a class with its docstrings. The manual must name any other member."""
    text = CODE
    if re.search(rf"^::: \S+\.{kind.__name__}$", MANUAL, re.M):
        member = inspect.getattr_static(kind, name, None)
        if member is not None and inspect.getdoc(member) not in (
            None,
            inspect.getdoc(type(member)),
        ):
            return True
        text += kind.__doc__
    return re.search(rf"\b{name}\b", text)


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("freecell_widget")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names - NOT_IN_THE_MANUAL):
        member = getattr(kind, name, None)
        if not name.startswith("_") and is_shown(kind, name):
            is_method = inspect.isroutine(member) and not isinstance(member, traitlets.TraitType)
            yield name + (signature(member) if is_method and callable(member) else "")


def describe():
    returned = returned_types()
    for name, value in EXPORTS.items():
        if inspect.isfunction(value):
            yield name + signature(value)
        elif inspect.isclass(value) and not issubclass(value, Exception):
            maker = value.__init__ if value.__init__ is not object.__init__ else value.__new__
            yield name + ("" if name in RETURNED_ONLY else signature(maker))
            if name not in returned:
                yield from (f"{name}.{member}" for member in members(value))
        else:
            yield name
    yield from (f"heuristics.{name}" for name in fc.heuristics.__all__)
    for name, kind in returned.items():
        yield from (f"<{name}>.{member}" for member in members(kind))


def test_names_and_signatures_are_as_promised():
    assert list(describe()) == PINNED.read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", [n for n, value in EXPORTS.items() if not n.isupper()])
def test_an_export_has_an_example(name):
    assert doctest.DocTestParser().get_examples(EXPORTS[name].__doc__)


@pytest.mark.parametrize("name", fc.__all__)
def test_an_export_is_in_the_docs(name):
    page = (ROOT / "docs/api.md").read_text("utf-8")
    has_no_docstring = name.isupper() or inspect.ismodule(EXPORTS[name])
    assert (f"{name}`" if has_no_docstring else f"::: freecell_widget.{name}\n") in page
