"""`freecell lab` puts the tour's notebooks in a user's folder, and never writes over an edit."""

from .placing import place_tour

__all__ = ["place_tour"]
