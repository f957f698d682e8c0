"""Difficulty, the catalog of deals, and surveys of many deals."""
