"""This package has a game in progress, its clock, its autosave and the records."""
