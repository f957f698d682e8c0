"""Each form of a solution has a reader here, which turns its text into written moves."""
