import random

import pytest

import freecell_widget as fc
from freecell_widget.formats.text import text_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_text_with_accents_and_suit_signs_is_never_misread(encoding):
    rng = random.Random(1)
    for _ in range(200):
        comment = "".join(rng.choices("abc de éüñßÉ♥♠’日", k=rng.randint(1, 9)))
        for text in (comment, f'[Deal "1"] {{{comment}}} 6a', f"# coding: cp1252\n{comment}"):
            assert text_of(text.encode(encoding), 100) == text


@pytest.mark.parametrize("text", ["6a {é}", "Zoë’s “deal” – 5 €", ""])
def test_windows_1252(text):
    assert text_of(text.encode("cp1252"), 100) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark(encoding):
    assert fc.read_board(f"PySolFC, Zoë’s deal\n{fc.deal(1)}".encode(encoding)) == fc.deal(1)
