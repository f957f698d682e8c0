"""Solving. Numba is loaded by the first search, not by importing this package."""
