"""The model has cards, rules, boards, moves, lines and trees.

It needs only the standard library.
"""
