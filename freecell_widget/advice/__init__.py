"""This package judges moves and games, and puts them into words."""
