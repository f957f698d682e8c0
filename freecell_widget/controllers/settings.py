"""A player's settings come from the store, and play goes on without it if it fails."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from ..model.arguments import flag
from ..storage.store import Store, StoreError, StoreOption

T = TypeVar("T")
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

    def save_setting(self, name: str, value: bool) -> None:
        self.use(lambda store: store.save_setting(name, value))

    def settings(self, chosen: Mapping[str, bool | None]) -> dict[str, bool]:
        """Return the chosen settings. One left as None takes the value saved in the store."""
        saved = self.use(Store.settings) or {}
        return {
            name: saved.get(name, False) if value is None else flag(value, name)
            for name, value in chosen.items()
        }
