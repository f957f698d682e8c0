"""Pictures of boards, lines and widgets, and plots."""
