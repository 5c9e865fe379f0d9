"""The cabinet's voice: `score` says what is due, `synth` makes it and `speaker` plays it."""

from firmware.ui.sound.speaker import Speaker

__all__ = ["Speaker"]
