"""The solver finds wins and proofs. Its first search loads NumPy, which importing it does not."""
