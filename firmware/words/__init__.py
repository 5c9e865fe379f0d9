"""The catalogue of sentences, and the formats for money, counts and dates."""

from firmware.words.words import Words, phrase

__all__ = ["Words", "phrase"]
