"""Draws a view as the cabinet's screen: a dive bar in neon and brass."""

from firmware.ui.screen.screen import Screen

__all__ = ["Screen"]
