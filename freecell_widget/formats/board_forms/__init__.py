"""Each form of a board has a small reader here, which yields the ways to read a text."""
