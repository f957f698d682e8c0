"""This package writes a whole store as one file, and merges such a file into a store."""

from .restored import Restored
from .restoring import merge, restore_backup
from .saving import dumps, has_progress, save_backup, students_left_out

__all__ = [
    "Restored",
    "dumps",
    "has_progress",
    "merge",
    "restore_backup",
    "save_backup",
    "students_left_out",
]
