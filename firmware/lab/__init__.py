"""Odds: the exact solver, the fast simulator, and their reports."""

import os

# The solver's matrices are small. NumPy's threads gain little on them, and on a busy machine they spend ten
# times the work waiting for each other. This has to be said before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
