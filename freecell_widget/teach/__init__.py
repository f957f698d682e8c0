"""Reviews of games, lessons and puzzles. Every judgement in them comes from a search."""
