"""The kernel is the Numba code. It allocates nothing, and works in short slices.

It imports nothing from outside this folder, and only `solver/engine.py` calls it. After an edit,
run `scripts/make_kernel.py`. Until then, each process compiles the source for itself.
"""
