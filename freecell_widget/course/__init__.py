"""This package has the lessons and puzzles. Every judgement in them comes from a search."""
