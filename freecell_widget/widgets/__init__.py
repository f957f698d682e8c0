"""Each widget is a thin adapter between a controller and a view in the notebook."""
