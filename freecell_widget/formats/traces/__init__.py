"""This package reads searches that other solvers wrote. docs/formats.md describes the forms."""
