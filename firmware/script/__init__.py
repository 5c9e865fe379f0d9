"""Plays the simulated cabinet through its wires."""
