"""The cards are drawn here, as one SVG sprite for the widgets and the pictures.

A card is 100 by 140, and takes its suit's colour from `color`. The ranks are strokes, not text, so
they look the same without any font.
"""

from functools import cache

from ..model.cards import DECK, Card

WIDTH, HEIGHT = 100, 140
COLOURS = {"C": "#1d232b", "D": "#cb1f33", "H": "#cb1f33", "S": "#1d232b"}
FOUR_COLOURS = COLOURS | {"C": "#0d6b45", "D": "#d96400"}
PAPER = "#fffefa"
GOLD, SKIN, INK = "#e9b43c", "#f7d9b9", "#33261f"

_SUITS = {
    "C": "M-3.4-2.2A5.9 5.9 0 1 1 3.4-2.2A5.9 5.9 0 1 1 1.3 5Q1.5 10 5 12.5"
    "H-5Q-1.5 10-1.3 5A5.9 5.9 0 1 1-3.4-2.2Z",
    "D": "M0-13Q4.6-6 10.8 0Q4.6 6 0 13Q-4.6 6-10.8 0Q-4.6-6 0-13Z",
    "H": "M0 12.5C-5 6-12 1.5-12-4.8C-12-13-2.5-14 0-6.8C2.5-14 12-13 12-4.8C12 1.5 5 6 0 12.5Z",
    "S": "M0-13C4-7 11.5-3 11.5 2.5C11.5 8.5 4 9.5 1.3 5Q1.5 10 5 12.5H-5"
    "Q-1.5 10-1.3 5C-4 9.5-11.5 8.5-11.5 2.5C-11.5-3-4-7 0-13Z",
}
_RANKS = (
    "M0 26L10 0L20 26M3.5 18.5H16.5",
    "M1 6.5C2-2.5 17-2.5 17 7C17 14 5 18 1 26H18",
    "M2 0H16.5L8 10C21 9 20.5 26 8.5 26Q3.5 26 .5 22",
    "M14 26V0L0 18.5H19.5",
    "M16 0H3.5L2 11.5C9 7 17.5 10 17.5 17.5C17.5 27 5 28.5 .5 22.5",
    "M13 0C6 3 .5 10 .5 17.5a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0",
    "M.5 0H17.5L6.5 26",
    "M9 11.8a7 5.9 0 1 1 .1 0ZM9 11.8a8.5 7.1 0 1 0 .1 0Z",
    "M5 26C12 23 17.5 16 17.5 8.5a8.5 8.5 0 1 0-17 0a8.5 8.5 0 1 0 17 0",
    "M0 4L5.5 0V26M14.5 8.5a8 8.5 0 0 1 16 0v9a8 8.5 0 0 1-16 0Z",
    "M6 0H15V18C15 28.5 1 28.5 0 19.5",
    "M0 13a11 13 0 1 0 22 0a11 13 0 1 0-22 0M13 18L23 27.5",
    "M1 0V26M17 0L1 16.5M7 10.5L18.5 26",
)


def _sides(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (27, 73)]


_PIPS = {
    2: [(50, 66), (50, 108)],
    3: [(50, 58), (50, 87), (50, 116)],
    4: _sides(62, 112),
    5: [*_sides(60, 114), (50, 87)],
    6: _sides(58, 87, 116),
    7: [*_sides(58, 87, 116), (50, 72)],
    8: [*_sides(58, 87, 116), (50, 72), (50, 102)],
    9: [*_sides(54, 76, 98, 120), (50, 87)],
    10: [*_sides(54, 76, 98, 120), (50, 65), (50, 109)],
}


def _fill(colour: str, outline: str) -> str:
    return f'<path fill="{colour}" d="{outline}"/>'


def _line(colour: str, width: float, course: str) -> str:
    return (
        f'<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" '
        f'stroke-linejoin="round" d="{course}"/>'
    )


def _dots(colour: str, size: float, *points: tuple[float, float]) -> str:
    return _line(colour, size, "".join(f"M{x} {y}h.01" for x, y in points))


_PANEL = '<rect x="9" y="41" width="82" height="90" rx="5" fill="currentColor" opacity=".09"/>'
_ROBE = _fill("currentColor", "M15 131C15 112 28 104 50 103C72 104 85 112 85 131Z")
_FACE = (
    _fill("#eac39c", "M44 92H56V105L50 110L44 105Z")
    + _fill(SKIN, "M37 70H63V83C63 92 57 98 50 98C43 98 37 92 37 83Z")
    + _dots(INK, 3, (44.5, 80), (55.5, 80))
    + _line("#d9a57a", 1.3, "M50 81L48.6 86.5H51")
)
_JACK = (
    _line("#8a6a45", 2.4, "M19 130V62")
    + _fill("#9aa6b2", "M19 45L23.5 57L19 65L14.5 57Z")
    + _fill("#9a5b2c", "M35 68H65L68 90Q64 96 58 93H42Q36 96 32 90Z")
    + _ROBE
    + _FACE
    + _fill(PAPER, "M43 101L50 110L42 116L34 104ZM57 101L50 110L58 116L66 104Z")
    + _line(GOLD, 2.6, "M30 110L27 129.5M70 110L73 129.5")
    + _line("#b5654a", 1.5, "M46 91Q50 93.6 54 91")
    + _fill(GOLD, "M58 66C60 52 72 45 86 46C82 57 74 66 58 66Z")
    + _line("#b9831a", 1, "M62 63Q70 53 81 49")
    + _fill("currentColor", "M34 73C25 66 34 54 50 55C64 55 71 63 66 71Z")
    + _line(GOLD, 3.2, "M35 73L65.5 70.5")
)
_QUEEN = (
    _fill(
        "#6b3a24",
        "M35 68H65C70 80 68 88 74 98C77 106 70 111 62 110"
        "H38C30 111 23 106 26 98C32 88 30 80 35 68Z",
    )
    + _ROBE
    + _fill(SKIN, "M37 104.5L45 101H55L63 104.5Q50 124 37 104.5Z")
    + _FACE
    + _fill("#6b3a24", "M36 68H64V82Q54 78 50 71Q46 78 36 82Z")
    + _line(GOLD, 2.4, "M36 105.5Q50 124 64 105.5")
    + _dots(PAPER, 2.8, (43, 104), (46, 106.6), (50, 107.6), (54, 106.6), (57, 104))
    + _fill("#c8364a", "M46 91Q48 89.3 50 90.3Q52 89.3 54 91Q50 95 46 91Z")
    + _fill(GOLD, "M35 70L32 57L41 63L44 54L50 61L56 54L59 63L68 57L65 70Q50 66 35 70Z")
    + _dots("currentColor", 4, (32, 55.5), (44, 52.5), (56, 52.5), (68, 55.5))
    + _line("#4f8a4a", 1.8, "M81 118V92M81 104Q86 102 87 97")
    + _dots(GOLD, 5.6, (81, 82), (85, 85), (83.5, 89.6), (78.5, 89.6), (77, 85))
    + _dots("currentColor", 4, (81, 86.2))
)
_KING = (
    _fill("#9aa6b2", "M82 48L85 54V104H79V54Z")
    + _fill("#b9bec6", "M34 68H66L70 92Q66 98 60 96H40Q34 98 30 92Z")
    + _ROBE
    + _line(GOLD, 3.4, "M76 104H88M82 104V114")
    + _fill(PAPER, "M22 113Q30 104 43 102H57Q70 104 78 113Q66 120 50 116Q34 120 22 113Z")
    + _dots(INK, 2, (29, 112), (36, 109), (38, 114), (71, 112), (64, 109), (62, 114))
    + _FACE
    + _fill(
        "#cfd3d9",
        "M37 83Q40 90 44 88Q50 85 56 88Q60 90 63 83C66 98 57 107 50 112C43 107 34 98 37 83Z",
    )
    + _line("#8b929c", 1.5, "M43 92Q48 92 50 89Q52 92 57 92M41.5 76.5H47M53 76.5H58.5")
    + _fill(GOLD, "M34 72L29 51L41 60L50 46L59 60L71 51L66 72Z")
    + _fill("#c8921f", "M33 67.5H67L66 73H34Z")
    + _dots("currentColor", 4.2, (50, 61.5))
    + _dots(PAPER, 2.4, (40, 70.2), (50, 70.2), (60, 70.2))
)


def _pip(suit: str, x: float, y: float, scale: float, extra: str = "") -> str:
    return f'<use href="#fc-{suit}" transform="matrix({scale} 0 0 {scale} {x} {y})"{extra}/>'


def corners(card: Card) -> str:
    """Return the rank and the suit at the top, which are all that shows of a covered card."""
    return f'<use href="#fc-rank-{card.rank}"/>{_pip(card.suit, 79, 19.5, 1.05)}'


def _middle(card: Card) -> str:
    if card.rank == 1:
        ring = '<circle cx="50" cy="86" r="37" fill="currentColor" opacity=".08"/>'
        return ring + _pip(card.suit, 50, 86, 2.1)
    if card.rank > 10:
        badge = _pip(card.suit, 50, 123.5, 0.42, f' fill="{PAPER}"')
        return f'<use href="#fc-court-{card.rank}"/>{badge}'
    scale = 1.15 if card.rank == 2 else 0.98 if card.rank < 7 else 0.8
    return "".join(_pip(card.suit, x, y, scale) for x, y in _PIPS[card.rank])


@cache
def sprite() -> str:
    """Return the `<defs>` of all the cards.

    "#fc-TD" is a card's face without its paper; "#fc-D" a pip.
    """
    parts = [f'<path id="fc-{suit}" d="{outline}"/>' for suit, outline in _SUITS.items()]
    for rank, course in enumerate(_RANKS, 1):
        stroke = _line("currentColor", 5, course)
        parts.append(f'<g id="fc-rank-{rank}" transform="matrix(.9 0 0 .9 10 8)">{stroke}</g>')
    for rank, figure in enumerate((_JACK, _QUEEN, _KING), 11):
        parts.append(f'<g id="fc-court-{rank}">{_PANEL}{figure}</g>')
    for card in DECK:
        parts.append(f'<g id="fc-{card}" fill="currentColor">{corners(card)}{_middle(card)}</g>')
    return f"<defs>{''.join(parts)}</defs>"
