"""Reading boards and solutions from text."""
