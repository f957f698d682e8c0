"""This package draws boards, lines, widgets and plots."""
