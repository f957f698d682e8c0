import json
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell_widget as fc
from freecell_widget.formats.board_forms.structured import as_json

from ..positions import NAMED, boards

DEAL = fc.deal(617)
TEXT = str(DEAL)
LATE = fc.Board(
    ["KC QH", "", "KS QD", "KD", "", "QS KH JS", "QC", ""],
    cells="- JH - -",
    foundations=(11, 11, 10, 10),
)


def columns(board, card=str, between=" "):
    return [between.join(map(card, column)) for column in board.columns]


def rows(board, between=" "):
    return [between.join(str(c or "") for c in row) for row in zip_longest(*board.columns)]


def glyphs(signs):
    return lambda card: card.label[:-1] + signs["CDHS".index(card.suit)]


def in_words(card):
    rank = {1: "Ace", 2: "Two", 11: "Jack", 12: "Queen", 13: "King"}.get(card.rank, card.rank)
    return f"{rank} of {['Clubs', 'Diamonds', 'Hearts', 'Spades']['CDHS'.index(card.suit)]}"


FORMS = {
    "bare": columns(DEAL),
    "patsolve": [line.lower() for line in columns(DEAL)],
    "rows": rows(DEAL),
    "rows in a spreadsheet": rows(DEAL, ","),
    "rows with a header": ["1\t2\t3\t4\t5\t6\t7\t8", *rows(DEAL, "\t")],
    "rows with a margin": [f";{row}" for row in rows(DEAL, ";")],
    "markdown table": ["|a|b|", "|---|---|", *(f"| {row} |" for row in rows(DEAL, " | "))],
    "labelled": [*(f"cascade: {line}" for line in columns(DEAL)), "freecells:"],
    "numbered": [f"{n}. {line}" for n, line in enumerate(columns(DEAL), 1)],
    "named columns": [f"Column {n}: {line}" for n, line in enumerate(columns(DEAL), 1)],
    "quoted": columns(DEAL, lambda card: f'"{card}"', ","),
    "run together": columns(DEAL, between=""),
    "glyphs": columns(DEAL, glyphs("♣♦♥♠")),
    "hollow": columns(DEAL, glyphs("♧♢♡♤"), "\xa0"),
    "emoji": columns(DEAL, glyphs([sign + "\ufe0f" for sign in "♣♦♥♠"]), ", "),
    "in words": columns(DEAL, in_words, ", "),
    "rows in words": [
        "\t".join(in_words(c).lower() for c in row if c) for row in zip_longest(*DEAL.columns)
    ],
    "plural headings": ["Homes: _ _ _ _", "Reserves:", *columns(DEAL)],
    "ace 0": columns(DEAL, lambda card: f"{card.suit}{card.rank - 1}"),
    "ace 1": columns(DEAL, lambda card: f"{card.suit}{card.rank}"),
    "short headings": ["Founds: H-0 C-0 D-0 S-0", "FC:", *columns(DEAL)],
    "rows with an empty one": [*rows(DEAL, ",")[:3], ",,,,,,,", *rows(DEAL, ",")[3:]],
    "rows behind colons": [f": {row}" for row in rows(DEAL)],
    "a header of numbers": ["13", "4", "8", *columns(DEAL)],
    "piles": ["F1:", "F2:", "O1:", *(f"C{n}: {line}" for n, line in enumerate(columns(DEAL), 1))],
    "a deck": [" ".join(rows(DEAL))],
    "zero for ten": [line.replace("T", "0") for line in columns(DEAL)],
    "solvitaire": json.dumps(
        {"tableau piles": [line.replace("T", "10").split() for line in columns(DEAL)]}, indent=1
    ).splitlines(),
}
DRESSES = {
    "plain": "\n".join,
    "crlf": "\r\n".join,
    "double spaced": "\n\n".join,
    "titled": lambda lines: (
        "Game #617\nSaved as text: 2026\n\n" + "\n".join(lines) + "\n\nGood luck"
    ),
    "fenced": lambda lines: "\ufeff```text\n" + "\n".join(f"    {x}" for x in lines) + "\n```\n",
    "mailed": lambda lines: "\n".join(f"> {line}  # note" for line in lines),
    "terminal": lambda lines: "\n".join(f"\x1b[1;31m{line}\x1b[0m" for line in lines),
    "forum": lambda lines: "[code]" + "<br>\n".join(lines) + "[/code]",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_however_it_is_dressed(form):
    for name, dress in DRESSES.items():
        assert fc.read_board(dress(FORMS[form])) == DEAL, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_files_in_any_encoding(encoding, tmp_path):
    path = tmp_path / "board"
    path.write_bytes("\r\n".join(FORMS["glyphs"]).encode(encoding))
    assert fc.read_board(path) == fc.read_board(str(path)) == DEAL


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_the_count_decides_what_a_blank_line_is(between):
    heads = ["Foundations: H-T C-J D-J S-T", "Freecells:      JH"]
    assert fc.read_board(between.join(heads + columns(LATE))) == LATE
    seven = fc.deal(1, rules=fc.Rules(columns=7))
    assert fc.read_board(between.join(columns(seven)) + "\n\n") == seven


def test_labelled_lines_come_in_any_order_and_omit_empty_columns():
    lines = [f"cascade: {line}" for line in columns(LATE) if line]
    board = fc.read_board("\n".join(["freecells: JH", *lines, "", "foundations: TS JC JD TH"]))
    assert (sorted(board.columns), board.foundations) == (sorted(LATE.columns), LATE.foundations)


def test_a_grid_keeps_the_places_of_its_holes():
    heads = ["Foundations:,H-T,C-J,D-J,S-T,,,", "Freecells:,,JH,,,,,"]
    assert fc.read_board("\n".join(heads + rows(LATE, ","))) == LATE


def test_the_spaces_of_an_endgame_say_which_column_a_card_is_in():
    board = fc.read_board("Foundations: QC QD QH QS\nFreecells: KH\n\nKS          KC    KD")
    assert columns(board) == ["KS", "", "", "", "KC", "", "KD", ""]


@pytest.mark.parametrize("rules", NAMED[2:], ids=repr)
def test_a_last_line_holds_the_cells(rules):
    board = fc.deal(3, rules=rules)
    held = " ".join(str(card) for card in board.cells if card)
    assert fc.read_board("\n".join([*columns(board), held]), rules=rules) == board
    assert fc.read_board("\n".join([*rows(board), held]), rules=rules) == board
    assert fc.read_board(str(board)) == board


def test_the_shape_of_the_game_is_read_from_the_text():
    board = fc.deal(5, rules=fc.Rules(columns=6, cells=7, ranks=6))
    assert fc.read_board(str(board)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            TEXT.replace("7D", "7H").replace("AD", "AS"),
            "doubled: AS 7H; missing: AD 7D.*lines 3 and 8",
        ),
        (TEXT.replace("7S", "7X"), "Line 4: '7X' is not a card"),
        (TEXT.replace("H-0", "A-H"), "Line 1: 'A-H' is not a foundation"),
        (TEXT.replace("Freecells", "Frecells"), "Line 2: 'frecells' is not a heading"),
        (TEXT.replace("Foundations", "Piles"), "Line 1: 'piles' is not a heading"),
        (TEXT + "\nFreecells:", "Line 11: the cells are given twice"),
        ("\n".join(FORMS["rows"]).replace("7S ", ""), r"\(missing: 7S\)"),
        ("\n".join(FORMS["ace 0"]).replace("S12", "S13"), "rank 0.*rank 13"),
        (
            "Founds: H-T C-J D-J S-T\nKC QH\n\n\n\n\nKS QD\nKD QS KH JS QC JH\n\n\n\n\nx: 1\nKD",
            "blank lines",
        ),
        ("Dear all,\nplease help", "no board in this text. The forms read are"),
        ('{"piles": []}', "tableau piles"),
        ("boards/none.txt", "Cannot read the file"),
        ("x" * 100_001, "the limit is 100,000"),
        (617, "Expected text"),
        ("Freecells:" + "," * 99_000 + "\nAS", "4 to 10 columns|must appear once"),
        ("\n".join(columns(DEAL, lambda card: str(card)[0])), "ranks but no suits"),
        (b"\x80\x01U\x07PySolFCq\x00.", "pickle.*Export"),
        ('<kpat-game game-type="klondike"></kpat-game>', "of 'klondike', not freecell"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_wrong_board_is_refused_with_its_cause(text, cause):
    with pytest.raises(fc.InvalidBoardError, match=cause):
        fc.read_board(text)


PIECES = [
    "Foundations:",
    "Freecells:",
    "cascade:",
    ":",
    "\n",
    "\n",
    " ",
    ",",
    "\t",
    "-",
    "AS",
    "10♥",
]
PIECES += ["H0", "S13", "H-K", "{", "}", '"tableau piles":', "[", "]", "|", "#", "KC 2D 3H 4S\n"]
PIECES += ["F1:", "O2:", "C3:", "1. ", "H-0 C-0 D-0 S-0\n", " --  --  --  --\n", "<kpat-game>"]


@pytest.mark.slow
@settings(max_examples=600)
@given(
    st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join),
    boards.map(str) | st.sampled_from(["", *map("\n".join, FORMS.values())]),
    st.integers(0, 200),
    st.integers(0, 9),
    st.sampled_from([None, *NAMED]),
)
def test_only_our_own_errors_come_out(noise, text, at, cut, rules):
    spliced = noise if isinstance(noise, bytes) else text[:at] + noise + text[at + cut :]
    with suppress(fc.InvalidBoardError):
        board = fc.read_board(spliced, rules=rules)
        assert fc.read_board(str(board), rules=board.rules) == board


def test_numbers_in_labels_place_the_columns():
    lines = [f"Column {n}: {line}" for n, line in enumerate(columns(LATE), 1) if line]
    assert fc.read_board("\n".join([*str(LATE).splitlines()[:2], *lines[::-1]])) == LATE
    assert fc.read_board("\n".join(f"{n}: {row}" for n, row in enumerate(rows(DEAL), 1))) == DEAL


def test_two_possible_boards_are_both_shown_and_the_layout_decides():
    text = "Foundations: H-Q C-Q D-Q S-Q\nFreecells: KS KH\nKC KD"
    with pytest.raises(fc.InvalidBoardError, match='layout="columns" or layout="rows"') as caught:
        fc.read_board(text, rules=fc.FREECELL)
    for layout, sizes in (("columns", [2, 0]), ("rows", [1, 1])):
        board = fc.read_board(text, rules=fc.FREECELL, layout=layout)
        assert list(map(len, board.columns[:2])) == sizes
        assert str(board) in str(caught.value)


def test_a_short_deck_keeps_its_columns():
    board = fc.deal(9, rules=fc.Rules(columns=6, ranks=8))
    shuffled = fc.Board(board.columns[::-1], rules=board.rules)
    assert fc.read_board("\n".join(columns(shuffled))) == shuffled


def test_a_kpat_save_is_read_at_its_current_state():
    ranks = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

    def move(pile, cards):
        tags = (f'<card rank="{ranks[c.rank - 1]}" suit="{suits[c.suit]}"/>' for c in cards)
        return f'<move pile="{pile}" position="0">{"".join(tags)}</move>'

    dealt = "".join(move(f"store{n}", column) for n, column in enumerate(DEAL.columns))
    states = (
        f"<state>{dealt}</state>"
        f'<state current="true">{move("freecell1", DEAL.columns[0][-1:])}</state>'
        f"<state>{move('freecell2', DEAL.columns[1][-1:])}</state>"
    )
    text = f'<?xml version="1.0"?><kpat-game game-type="freecell">{states}</kpat-game>'
    assert fc.read_board(text) == DEAL.play("1b")


def test_solvitaire_has_tens_in_figures_and_every_card_at_home():
    assert as_json(fc.deal(1)).keys() == {"tableau piles"}
    assert as_json(fc.deal(1))["tableau piles"][1][4] == "10D"
    assert len(as_json(LATE)["foundations"]) == sum(LATE.foundations)
    assert fc.read_board(json.dumps(as_json(LATE))) == LATE
