"""The solver behind `scripts/solve_endgames.py`."""
