"""Search as the textbooks have it, in plain Python, over single-card steps of cost one."""
