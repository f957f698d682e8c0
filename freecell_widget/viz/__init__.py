"""Pictures of boards, lines and results."""
