"""Pictures and plots share these colours. The widgets have theirs in the style sheets of js/src."""

# Dark enough for white text, and apart for the colour-blind.
GREEN, BLUE, ORANGE, PLUM, GREY = "#1d8468", "#4577bd", "#c0540e", "#a02c66", "#70767d"
SERIES = (GREEN, BLUE, ORANGE, PLUM, "#7a62c4", GREY, "#b08900", "#2a9bb5")
MUTED, SAND = "#8b929a", "#c4a565"
FELT, GOLD = "#17694a", "#ffd257"
LEVEL_COLOURS = {"easy": GREEN, "normal": BLUE, "hard": ORANGE, "unsolvable": PLUM, "unknown": GREY}
VERDICT_COLOURS = {"solved": GREEN, "unsolvable": PLUM, "unknown": GREY}
