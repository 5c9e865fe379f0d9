"""Draws a view. Decides nothing."""
