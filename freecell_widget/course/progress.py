"""The store remembers which lessons are done."""

from ..advice.tips import TITLES
from ..storage.store import Store


def lessons_done(store: Store) -> set[str]:
    settings = store.settings()
    return {name for name in TITLES if settings.get(f"lesson {name}")}


def mark_done(store: Store, name: str) -> None:
    store.save_setting(f"lesson {name}", True)
