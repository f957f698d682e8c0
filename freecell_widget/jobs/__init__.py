"""This package runs long work: in the background, on many cores, and with a progress bar."""
