"""The solver finds wins and proofs. Its first search loads Numba, which importing it does not."""
