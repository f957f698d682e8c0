"""This module knows which tables have a view, whether that is in sight or not.

A view's farewell can be lost in a reload or a crash. So each new view calls the roll, and a table
counts as shown only if one of its views answers.
"""

from typing import Protocol

from ..play.game import Game


class Shown(Protocol):
    game: Game

    def follow_other_tables(self) -> None:
        """Catch up with the roll and the other tables' games. This must wait for no lock."""


class ShownTables:
    """These are the tables of one kernel or page.

    Attributes:
        roll: the number of the latest roll call. A view answers whenever it changes.
    """

    def __init__(self) -> None:
        self.roll = 0
        self._answered: dict[Shown, int] = {}

    @property
    def games(self) -> list[Game]:
        return [table.game for table in list(self._answered)]

    def add(self, table: Shown) -> None:
        """A view of this table has been heard from."""
        is_new = table not in self._answered
        self._answered[table] = self.roll
        if is_new:
            self.notify()

    def remove(self, table: Shown) -> None:
        if self._answered.pop(table, None) is not None:
            self.notify()

    def call_roll(self) -> int:
        """Ask every view to answer, and return the number of this call."""
        roll = self.roll = self.roll + 1
        self.notify()
        return roll

    def end_roll(self, roll: int) -> None:
        """Remove the tables that have not been heard from since that call."""
        for table, answered in list(self._answered.items()):
            if answered < roll:
                self.remove(table)

    def notify(self) -> None:
        for table in list(self._answered):
            table.follow_other_tables()
