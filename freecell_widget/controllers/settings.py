"""A player's settings come from the store, and play goes on without it if it fails."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from ..model.arguments import flag, one_of
from ..solver.players import PlayerName, player_name
from ..storage.store import Store, StoreError, StoreOption
from .base import Setting

T = TypeVar("T")
# The store has a choice's place in its list, and the first is the default.
CHOICES = {"player": ("club", "beginner", "expert"), "double_tap": ("touch", "obvious", "home")}
# Wherever cards are shown, they look as the first say. Where they are played, the rest holds too.
LOOKS = ("four_colour", "left_handed")
HANDLING = (*LOOKS, "double_tap")
NOT_SAVING = "Games are not being saved."


class GuardedStore:
    """A guarded store turns every failure into a notice for the player."""

    def __init__(self, option: StoreOption) -> None:
        self.trouble = ""  # This is why the last use failed, or else it is empty.
        try:
            self.store = Store.open(option)
        except StoreError as error:
            self.store, self.trouble = None, str(error)

    @property
    def notice(self) -> str | None:
        if self.trouble:
            return f"{NOT_SAVING} {self.trouble}"
        return self.store.set_aside if self.store else None

    @property
    def path(self) -> Path | None:
        return self.store.path if self.store else None

    def use(self, action: Callable[[Store], T]) -> T | None:
        """Return what `action` returns, or None if there is no store or it failed."""
        if self.store is None:
            return None
        self.trouble = ""
        try:
            return action(self.store)
        except StoreError as error:
            self.trouble = str(error)
            return None

    def save_setting(self, name: str, value: Setting) -> None:
        number = CHOICES[name].index(value) if isinstance(value, str) else value
        self.use(lambda store: store.save_setting(name, number))

    def settings(self, chosen: Mapping[str, Setting | None]) -> dict[str, Setting]:
        """Return the chosen settings. One left as None takes the value saved in the store."""
        saved = self.use(Store.settings) or {}
        return {
            name: from_number(name, saved.get(name)) if value is None else checked(name, value)
            for name, value in chosen.items()
        }

    @property
    def player(self) -> PlayerName:
        """This simulated player was last chosen in Settings."""
        return player_name(self.settings({"player": None})["player"])


def checked(name: str, value: object) -> Setting:
    if name == "player":
        return player_name(value)
    return one_of(value, name, CHOICES[name]) if name in CHOICES else flag(value, name)


def from_number(name: str, number: int | None) -> Setting:
    if name not in CHOICES:
        return bool(number)
    return dict(enumerate(CHOICES[name])).get(number or 0, CHOICES[name][0])
