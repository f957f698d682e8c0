"""This package draws the pictures that the screenshot reader learns from, and trains it."""
