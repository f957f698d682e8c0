"""This module writes feedback as HTML: for one student, and for the lecturer on the class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from ..model.board import Board
from ..model.cards import Card
from ..model.english import counted, listed
from ..viz.cards import sprite
from ..viz.colours import FELT, GREEN, GREY, ORANGE, PLUM
from ..viz.picture import SCALE, table
from .results import Item, Result, figure
from .sheet import Row

MAX_LISTED = 10
# The text takes the colours of the page or the notebook that it is in.
_STYLE = """<style>
.fc-marks { font: 16px/1.5 system-ui, sans-serif; max-width: 860px; margin: 0 auto;
  padding: 4px 8px; overflow-wrap: anywhere }
.fc-marks h1 { font-size: 1.5em; line-height: 1.25; margin: .6em 0 .2em }
.fc-marks h2 { font-size: 1.2em; margin: 1.6em 0 .4em }
.fc-marks p { margin: .3em 0 }
.fc-marks .total { font-size: 1.3em; font-weight: 600; margin-bottom: .6em }
.fc-marks section { border-top: 1px solid #8885; padding: 8px 0 }
.fc-marks header { display: flex; gap: 10px; align-items: baseline }
.fc-marks header b { flex: 1 }
.fc-marks header span { white-space: nowrap }
.fc-marks .badge { color: #fff; border-radius: 10px; padding: 1px 9px; font-size: .85em;
  white-space: nowrap }
.fc-marks svg { max-width: 100%; height: auto; margin-top: 6px }
.fc-marks .wide { overflow-x: auto }
.fc-marks table { border-collapse: collapse; width: 100% }
.fc-marks th, .fc-marks td { padding: 5px 10px 5px 0; border-top: 1px solid #8885;
  text-align: right; vertical-align: top; overflow-wrap: normal }
.fc-marks tr > :first-child { text-align: left; overflow-wrap: anywhere; min-width: 8em }
</style>"""
_GOOD = ("solved", "unsolvable", "correct", "passed", "marked")
_NEUTRAL = ("unknown", "blank", "unfinished", "missing")


def student_html(title: str, who: str, row: Row, maximum: float) -> str:
    """Return a student's feedback. It has no flag, since those may name other students."""
    total = "No mark yet" if row.mark is None else f"{figure(row.mark)} of {figure(maximum)}"
    parts = [f"<h1>{escape(title)}</h1>", _text(who), f'<p class="total">{total}</p>']
    if not row.results:
        parts.append(_text("No work was found that is known to be yours."))
    shown = [row.result] if row.result else row.results
    for result in shown:
        parts += [f"<h2>{escape(result.label)}</h2>"] * (len(shown) > 1)
        parts += [_text(f"This could not be marked. {result.fault}")] * bool(result.fault)
        if result.items:
            parts.append(_text(f"This is the mark for {listed(result.files)}. {result.terms}"))
        parts += map(_item, result.items)
        if result.notes:
            parts += ["<h2>Code that was passed over</h2>", *map(_text, result.notes)]
    return _document(parts, any(item.board for result in shown for item in result.items))


def class_html(
    title: str, summary: str, rows: Sequence[Row], unmatched: Sequence[Row], maximum: float
) -> str:
    results = [row.result for row in rows if row.result]
    parts = [f"<h1>{escape(title)}</h1>", _text(summary)]
    if doubts := [row for row in (*rows, *unmatched) if row.status != "marked"]:
        parts.append("<h2>For you to decide</h2>")
        for row in doubts:
            notes = "".join(map(_text, row.notes))
            parts.append(_section(_link(row), row.status, _out_of(row.mark, maximum), notes))
    if results:
        parts += ["<h2>The hardest</h2>", _hardest(results), *_commonest(results)]
        parts += ["<h2>Ranking</h2>", _ranking(rows)]
    return _document(parts, any(i.fault and i.lit for result in results for i in result.items))


def _hardest(results: Sequence[Result]) -> str:
    by_title: dict[str, list[Item]] = {}
    for item in (item for result in results for item in result.items if item.maximum):
        by_title.setdefault(item.title, []).append(item)

    def share(items: list[Item]) -> float:
        return sum(item.points for item in items) / sum(item.maximum for item in items)

    rows = [
        (escape(title), f"{share(items):.0%}", str(sum(i.points == i.maximum for i in items)))
        for title, items in sorted(by_title.items(), key=lambda pair: share(pair[1]))
    ]
    return _table(("Part", "Points won", "Students with full marks"), rows)


def _commonest(results: Sequence[Result]) -> list[str]:
    """Count the students who made each wrong move, or whose code had each fault."""
    examples: dict[tuple[str, str], Item] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for result in results:
        own = {(i.title if i.lit else "", i.fault): i for i in result.items if i.fault}
        counts.update(own.keys())
        examples = own | examples
    are_moves = any(item.lit for item in examples.values())
    parts = [f"<h2>The commonest {'wrong moves' if are_moves else 'faults'}</h2>"] * bool(counts)
    for (title, fault), count in counts.most_common(MAX_LISTED):
        item, students = examples[title, fault], counted(count, "student")
        body = _text(fault) + _picture(item.board, item.lit) if title else ""
        parts.append(_section(escape(title or fault), "", students, body))
    return parts


def _ranking(rows: Sequence[Row]) -> str:
    marked = [(row, row.result) for row in rows if row.result]
    keys = [(-(result.mark or 0), *result.cost.values()) for _, result in marked]
    lines = [
        (
            f"{1 + sum(other < key for other in keys)}. {_link(row)}"
            + f" {_badge(row.status)}" * (row.status != "marked"),
            figure(row.mark),
            *map(_cost, result.cost.values()),
        )
        for key, (row, result) in sorted(zip(keys, marked, strict=True), key=lambda pair: pair[0])
    ]
    return _table(("Student", "Mark", *marked[0][1].cost), lines)


def _cost(cost: int) -> str:
    return ("yes" if cost else "no") if isinstance(cost, bool) else f"{cost:,}"


def _document(parts: Iterable[str], has_cards: bool) -> str:
    cards = (
        f'<svg width="0" height="0" style="position:absolute" aria-hidden="true">{sprite()}</svg>'
    )
    return f'{_STYLE}<main class="fc-marks">{cards * has_cards}{"".join(parts)}</main>'


def _item(item: Item) -> str:
    body = _text(item.text) + _picture(item.board, item.lit)
    points = _out_of(item.points, item.maximum) if item.maximum else ""
    return _section(escape(item.title), item.verdict, points, body)


def _section(heading: str, status: str, aside: str, body: str) -> str:
    header = f"<b>{heading}</b>{_badge(status) if status else ''}<span>{aside}</span>"
    return f"<section><header>{header}</header>{body}</section>"


def _badge(status: str) -> str:
    bad = ORANGE if status in ("check", "duplicate", "overestimates") else PLUM
    colour = GREEN if status in _GOOD else GREY if status in _NEUTRAL else bad
    return f'<span class="badge" style="background:{colour}">{status}</span>'


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="wide" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'


def _picture(board: Board | None, lit: Sequence[Card]) -> str:
    """The cards' faces are in the page once, where `board_svg` would repeat them."""
    if board is None:
        return ""
    width, height, body = table(board, lit)
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width * SCALE:.0f}" role="img" '
        f'aria-label="{escape(str(board))}">'
        f'<rect width="{width}" height="{height}" rx="18" fill="{FELT}"/>{body}</svg>'
    )


def _link(row: Row) -> str:
    return f'<a href="{quote(row.page)}">{escape(row.who)}</a>'


def _out_of(points: float | None, maximum: float) -> str:
    return "" if points is None else f"{figure(points)} / {figure(maximum)}"


def _text(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""
