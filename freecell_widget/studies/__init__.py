"""This package keeps a study and its copies the same, and keeps the versions that it replaces."""
