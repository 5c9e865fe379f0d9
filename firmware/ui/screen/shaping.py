"""Turns one line of anybody's text into pixels, in whatever scripts and directions it mixes."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, repeat

import pygame
from pygame import Surface

from firmware.ui.screen.paint import clear
from firmware.ui.screen.palette import WHITE, Colour
from firmware.ui.screen.pen import Pen, arc, curve, mirrored, path
from firmware.ui.screen.typefaces import PLAIN, SCRIPT, font, source

_JOINERS = "\u200c\u200d"
# Reversing a word puts its Hebrew or Arabic vowel marks before their letters, and they must follow them.
_VOWELS_THEN_LETTER = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]+."
_MEASURING_SIZE = 200
_OVERHANG, _SUIT_SIDE = 0.3, 0.72  # ems
# How far each typeface reaches above and below its baseline, in ems.
_REACH = {PLAIN: (0.95, 0.25), SCRIPT: (1.05, 0.47)}
_STEM = path("50,56 45,84 35,96 65,96 55,84")
SUITS = {  # the fonts lack them
    "♠": (mirrored(curve(path("50,2 36,22 4,44 6,78 36,82 50,62"))), _STEM),
    "♥": (mirrored(curve(path("50,28 42,4 6,6 2,44 34,72 50,96"))),),
    "♦": (mirrored(curve(path("50,1 34,28 11,50 11,50 34,72 50,99"))),),
    "♣": (arc((50, 26), 22, 22), arc((26, 59), 22, 22), arc((74, 59), 22, 22), arc((50, 52), 12, 12), _STEM),
}


@lru_cache(maxsize=32)
def suit(sign: str, pixels: float, colour: Colour) -> Surface:
    pen = Pen(pixels / 100, ground=colour)
    for part in SUITS[sign]:
        pen.fill(part, colour)
    return pen.picture()


def line_height(face: str) -> float:
    return sum(_REACH[face])


@lru_cache(maxsize=2048)
def width(text: str, face: str) -> float:
    """Returns a text's width in ems, near enough to choose a size and the line breaks without drawing anything."""
    return sum(map(_advance, text, repeat(face)))


@lru_cache(maxsize=4096)
def _advance(character: str, face: str) -> float:
    if not _clusters(character):
        return 0.0
    if character in SUITS:
        return _SUIT_SIDE
    file, _ = source(character, face)
    measure = font(file or face, _MEASURING_SIZE).size
    return (measure(f" {character if file else '?'} ")[0] - measure("  ")[0]) / _MEASURING_SIZE


def render(text: str, face: str, size: int, colour: Colour = WHITE) -> Surface:
    pieces = list(_pieces(text, face, size, colour))
    # Other scripts, and stacked accents, reach beyond the line.
    margin = 0 if text.isascii() else round(size * _OVERHANG)
    across = max(1, sum(piece.get_width() for piece, _ in pieces))
    line = clear((across, int(size * line_height(face)) + 2 * margin), colour)
    left, baseline = 0, margin + round(size * _REACH[face][0])
    for piece, ascent in pieces:
        line.blit(piece, (left, baseline - ascent), special_flags=pygame.BLEND_RGBA_MAX)
        left += piece.get_width()
    return line


def _pieces(text: str, face: str, size: int, colour: Colour) -> Iterator[tuple[Surface, int]]:
    """Yields a picture for each run of one font, from left to right, with its height above the baseline."""
    if text.isascii() and text.isprintable() and text:
        yield font(face, size).render(text, True, colour), font(face, size).get_ascent()
        return

    def origin(cluster: str) -> tuple[str, str] | None:
        return None if cluster[0] in SUITS else source(cluster[0], face)

    for found, clusters in groupby(_clusters(_visual_order("".join(_clusters(text)))), origin):
        run = list(clusters)
        if found is None:
            yield from ((suit(sign[0], size * _SUIT_SIDE, colour), round(size * _SUIT_SIDE)) for sign in run)
            continue
        file, script = found
        chosen, letters = font(file or face, size, script), "".join(run) if file else "?" * len(run)
        if chosen.size(letters)[0] > 0:
            # A glyph taller than the font's ascent pushes the baseline down.
            heights = [] if letters.isascii() else [box[3] for box in chosen.metrics(letters) if box]
            yield chosen.render(letters, True, colour), max([chosen.get_ascent(), *heights])


def _clusters(text: str) -> list[str]:
    """Each letter with the marks that sit on it. Control characters are dropped."""
    clusters: list[str] = []
    for character in text:
        kind = unicodedata.category(character)
        if clusters and (kind[0] == "M" or character in _JOINERS):
            clusters[-1] += character
        elif kind not in ("Cc", "Cf", "Cs", "Zl", "Zp"):
            clusters.append(character)
    return clusters


def _visual_order(text: str) -> str:
    """Reverses each right-to-left stretch of a left-to-right line. HarfBuzz joins the letters even so."""
    if not any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text
    from bidi import get_display  # slow to import, and few bars need it

    return re.sub(_VOWELS_THEN_LETTER, lambda found: found[0][::-1], get_display(text, base_dir="L"))
