"""Every sound, made from sines and noise. An effect is a few notes, each with its delay."""

import math
import random
from array import array
from typing import NamedTuple

RATE = 22_050
_PEAK = 9_000  # of 32,767: leaves room for notes that overlap


class Note(NamedTuple):
    """One struck tone."""

    hertz: float
    seconds: float
    partials: tuple[tuple[float, float], ...]  # each a multiple of the pitch, and its strength
    hiss: float = 0.0


Effect = tuple[tuple[float, Note], ...]


def samples(note: Note) -> bytes:
    """Returns a note as signed 16-bit mono. It is struck, and then dies away."""
    count = int(note.seconds * RATE)
    noise = random.Random(0).random
    wave = [note.hiss * (2 * noise() - 1) for _ in range(count)] if note.hiss else [0.0] * count
    for multiple, strength in note.partials:
        step = math.tau * note.hertz * multiple / RATE
        wave = [value + strength * math.sin(step * at) for at, value in enumerate(wave)]
    shaped = [int(_PEAK * value * (1 - at / count) ** 3) for at, value in enumerate(wave)]
    attack = RATE // 1000
    shaped[:attack] = [value * at // attack for at, value in enumerate(shaped[:attack])]
    return array("h", shaped).tobytes()


def knock(hertz: float, seconds: float, hiss: float) -> Note:
    return Note(hertz, seconds, ((1, 0.9), (2.3, 0.4)), hiss)


def _clink(hertz: float) -> Note:
    return Note(hertz, 0.2, ((1, 0.45), (1.51, 0.3), (2.27, 0.2)))


def _buzz(hertz: float, seconds: float) -> Note:
    return Note(hertz, seconds, ((1, 0.7), (3, 0.3), (5, 0.18)))


def chimes(beat: float, *semitones: int) -> Effect:
    """A tune on bells, in semitones above C5."""
    bell = ((1, 0.6), (2, 0.22), (4.02, 0.1))
    return tuple((beat * at, Note(523.25 * 2 ** (step / 12), 0.4, bell)) for at, step in enumerate(semitones))


_RATCHET = knock(1300, 0.02, 0.4)

EFFECTS: dict[str, Effect] = {
    "button": ((0, knock(700, 0.045, 0.2)),),
    "lever": (*((0.035 * tooth, _RATCHET) for tooth in range(4)), (0.16, knock(120, 0.16, 0.3))),
    "refusal": ((0, _buzz(196, 0.14)), (0.13, _buzz(147, 0.24))),
    "coin in": ((0, _clink(2900)), *((0.1 + delay, note) for delay, note in chimes(0.08, 7, 12))),
    "tilt": tuple((0.36 * at, _buzz((440, 311)[at % 2], 0.4)) for at in range(4)),
    "coin out": ((0, _clink(2500)), (0.05, _clink(3300))),
    "small win": chimes(0.09, 7, 12),
    "big win": chimes(0.09, 0, 4, 7, 12, 16),
    "huge win": chimes(0.1, 0, 4, 7, 12, 4, 7, 12, 16, 7, 12, 16, 19, 16, 19, 24, 24),
    "alarm bell": chimes(0.09, *(19, 24) * 8),
    "counted": ((0, _clink(3300)),),
    "total": chimes(0.02, 0, 7, 12, 16),
}
