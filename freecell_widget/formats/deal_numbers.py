"""This module reads a deal number that a person has typed."""

import re

from ..model.arguments import shown, whole_number
from ..model.dealing import LAST_DEAL
from ..model.errors import FreeCellError

# A separator must set off thousands. Otherwise "1,5" and "1 2" would pass for 15 and 12.
_NUMBER = re.compile(r"#? ?(\d{1,20}|\d{1,3}([, ])\d{3}(?:\2\d{3}){0,5})")


def deal_number(text: str) -> int:
    """Return the number in text such as "617", "#617" or "11,982"."""
    match = _NUMBER.fullmatch(" ".join(text.split()))
    if match is None:
        raise FreeCellError(f"A deal number is one whole number, such as 617, not {shown(text)}.")
    return whole_number(int(re.sub(r"\D", "", match[1])), "A deal number", 1, LAST_DEAL)
