"""This package keeps games and settings in SQLite, as plain rows."""
