"""This package searches as the textbooks do, in plain Python and one card at a time."""
