"""This package does all that a Lesson, a Puzzle, a Trainer and a ProblemSet do."""
