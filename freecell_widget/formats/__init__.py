"""This package has every reader and writer of text and files."""
