"""The difficulty explorer's controller filters the deals of a survey."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..grading.levels import Level
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.rules import NAMED, Rules, checked_rules
from ..viz.survey_plots import features_of, graded, numbers_in

MAX_LISTED = 200
Span = tuple[float, float]


class DifficultyController:
    """This controller does all that the filters of a DifficultyExplorer do.

    Attributes:
        levels: the levels that occur in the data.
        labels: the name of each feature, by its column.
        ranges: the least and the greatest value of each feature.
        selection: the rows that pass the filters.
    """

    def __init__(self, data: pd.DataFrame | None, rules: Rules | None) -> None:
        self.data = self.selection = frame = graded(data, "deal", "rules", "level")
        self.labels = features_of(frame)
        if not self.labels:
            raise FreeCellError("The data has no features: use fc.survey(…, grade=True).")
        self._values = {name: numbers_in(frame, name) for name in self.labels}
        given = frame.get("board", [None] * len(frame))
        self._boards = [board if isinstance(board, Board) else None for board in given]
        is_dealt = np.array([board is None for board in self._boards])
        if frame.deal[is_dealt].isna().any():
            raise FreeCellError("A row has neither a deal number nor a Board in the column board.")
        known = (*NAMED, checked_rules(rules)) if rules is not None else NAMED
        self._rules = {option.name: option for option in known}
        if unknown := set(frame.rules[is_dealt]) - self._rules.keys():
            raise FreeCellError(f"Pass the rules of this survey, {min(unknown)}, as rules=.")
        self.levels = [level for level in Level if (frame.level == level).any()]
        self.ranges = {name: _span(values) for name, values in self._values.items()}

    def filter(self, levels: Collection[Level], ranges: Mapping[str, Span]) -> None:
        passes = self.data.level.isin(levels)
        for name, (low, high) in ranges.items():
            if (low, high) != self.ranges[name]:  # A row without a value passes an open filter.
                passes &= (low <= self._values[name]) & (self._values[name] <= high)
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
            (
                f"{f'Board {row + 1}' if pd.isna(number) else f'Deal {number}'} · {level.title()}",
                row,
            )
            for row, number, level in zip(rows.index, rows.deal, rows.level, strict=True)
        ]

    def board(self, row: int) -> Board:
        number, rules = self.data.deal[row], self.data.rules[row]
        return self._boards[row] or deal(int(number), rules=self._rules[rules])


def _span(values: Any) -> Span:
    """Return the least and the greatest value, as integers if all are."""
    known = values[~np.isnan(values)]
    kind = int if (known == known.round()).all() and abs(known).max() < 2**53 else float
    return kind(known.min()), kind(known.max())
