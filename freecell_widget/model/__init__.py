"""Cards, rules, boards, moves and lines. Standard library only."""
