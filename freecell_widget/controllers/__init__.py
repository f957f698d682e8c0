"""A controller does what a widget does, in plain Python: it takes intents and gives frames."""
