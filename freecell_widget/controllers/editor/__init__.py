"""This package does all that a BoardEditor does."""
