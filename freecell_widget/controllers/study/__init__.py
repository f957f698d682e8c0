"""This package does all that a StudyBoard does."""
