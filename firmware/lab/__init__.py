"""Odds: the exact solver, the fast simulator and their reports."""
