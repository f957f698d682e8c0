"""This package writes pages that need no Python, and runs the controllers inside them."""
