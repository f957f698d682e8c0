"""The difficulty explorer's controller filters the deals of a survey."""

from collections.abc import Collection, Mapping

import pandas as pd

from ..grading.features import LABELS
from ..grading.levels import Level
from ..model.board import Board
from ..model.dealing import deal
from ..model.rules import NAMED, Rules, checked_rules
from ..viz.survey_plots import graded

MAX_LISTED = 200


class DifficultyController:
    """This controller does all that the filters of a DifficultyExplorer do.

    Attributes:
        levels: the levels that occur in the data.
        ranges: the least and the greatest value of each feature.
        selection: the rows that pass the filters.
    """

    def __init__(self, data: pd.DataFrame | None, rules: Rules | None) -> None:
        self.data = self.selection = frame = graded(
            data, "deal", "rules", "level", "cells", *LABELS
        )
        known = (*NAMED, checked_rules(rules)) if rules is not None else NAMED
        self._rules = {option.name: option for option in known}
        if unknown := set(frame.rules) - self._rules.keys():
            raise ValueError(f"Pass the rules of this survey, {min(unknown)}, as rules=.")
        self.levels = [level for level in Level if (frame.level == level).any()]
        self.ranges = {name: (int(frame[name].min()), int(frame[name].max())) for name in LABELS}

    def filter(self, levels: Collection[Level], ranges: Mapping[str, tuple[int, int]]) -> None:
        passes = self.data.level.isin(levels)
        for name, (low, high) in ranges.items():
            passes &= self.data[name].between(low, high)
        self.selection = self.data[passes]

    @property
    def summary(self) -> str:
        """This sentence, in HTML, says how many deals pass."""
        count = len(self.selection)
        listed = f"; the first {MAX_LISTED} are listed" if count > MAX_LISTED else ""
        return f"<b>{count:,}</b> of {len(self.data):,} deals match{listed}."

    @property
    def listed(self) -> list[tuple[str, int]]:
        """These are the first deals that pass, each as a label and its row."""
        rows = self.selection.head(MAX_LISTED)
        return [
            (f"Deal {number} · {level.capitalize()}", row)
            for row, number, level in zip(rows.index, rows.deal, rows.level, strict=True)
        ]

    def board(self, row: int) -> Board:
        return deal(self.data.deal[row], rules=self._rules[self.data.rules[row]])
