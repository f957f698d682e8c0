"""The Numba code. It allocates nothing and works in short slices, so Python stays in charge."""
