"""Fits text to a box: the largest size that goes in, wrapped if need be."""

import re
from functools import lru_cache
from typing import NamedTuple

from pygame import Surface
from pygame.transform import smoothscale

from firmware.ui.screen.paint import Size, centre_on, clear, neon
from firmware.ui.screen.palette import CREAM, INK, WHITE, Colour
from firmware.ui.screen.shaping import line_height, render, width
from firmware.ui.screen.typefaces import PLAIN

# Few sizes, so that few fonts are open. In layout units, where the screen is 720 high.
SIZES = (190, 150, 120, 96, 76, 64, 54, 46, 40, 36, 32, 29, 26, 24, 22, 20)
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_SMALL, _NARROWEST = 24, 0.8
_SENTENCE_END = r"(?<=[.!?]) "


class Style(NamedTuple):
    """How a text is to be set."""

    size: int  # at most
    colour: Colour = CREAM
    align: float = CENTRE
    face: str = PLAIN
    lit: bool = False  # as a neon tube


class Fitted(NamedTuple):
    """A text broken into lines, at the size that fits its box."""

    lines: tuple[str, ...]
    size: int
    whole: bool  # False if even at the smallest size a word was broken, or some were left out


def sizes_from(largest: int) -> list[int]:
    return [size for size in SIZES if size <= largest]


def wrap(text: str, ems: float, face: str = PLAIN, at: str = " ") -> list[str]:
    """Breaks at the spaces that match a pattern. A word that is too long breaks at its hyphens, if it has any."""
    if width(text, face) <= ems:
        return [text]
    lines: list[str] = []
    space, used = width(" ", face), 0.0
    for word in re.split(at, text):
        length = width(word, face)
        if lines and used + space + length <= ems:
            lines[-1] += f" {word}"
            used += space + length
        else:
            lines += re.split(r"(?<=\w-)(?=\w)", word) if length > ems and at == " " else [word]
            used = width(lines[-1], face)
    return lines


@lru_cache(maxsize=512)
def fit(text: str, room: Size, largest: int, face: str) -> Fitted:
    """Returns the largest setting that goes in. Small letters are narrowed a little before they are made smaller."""
    for size in sizes_from(largest):
        rows = int(room[1] / (size * line_height(face)) + 1e-6)
        for narrowing in (1, _NARROWEST) if size <= _SMALL else (1,):
            ems = room[0] / size / narrowing
            lines = wrap(text, ems, face)
            if len(lines) <= rows and all(width(line, face) <= ems for line in lines):
                return Fitted(tuple(_evened(lines, ems, face)), size, True)
    for size in sizes_from(largest):  # failing that, words are broken too, as a name in Chinese must be
        pieces = chopped(text, room[0] / size, face)
        if len(pieces) <= int(room[1] / (size * line_height(face)) + 1e-6):
            return Fitted(tuple(pieces), size, False)
    kept = [*lines[: rows - 1], " ".join(lines[rows - 1 :])] if 0 < rows < len(lines) else lines[: max(1, rows)]
    return Fitted(tuple(_shorten(line, room[0] / size, face) for line in kept), size, False)


def chopped(text: str, ems: float, face: str) -> list[str]:
    lines, used = [""], 0.0
    for character in text:
        used += width(character, face)
        if used > ems:
            lines.append("")
            used = width(character, face)
        lines[-1] += character
    return lines


def _evened(lines: list[str], ems: float, face: str) -> list[str]:
    """As many lines, broken between sentences if that is possible, and otherwise of like lengths."""
    if len(lines) == 1 or any(line.endswith("-") for line in lines):
        return lines
    text = " ".join(lines)
    by_sentence = wrap(text, ems, face, _SENTENCE_END)
    if len(by_sentence) <= len(lines) and all(width(line, face) <= ems for line in by_sentence):
        return by_sentence
    narrower = (wrap(text, ems * share, face) for share in (0.6, 0.7, 0.8, 0.9))
    return next((each for each in narrower if len(each) == len(lines)), lines)


def _shorten(line: str, ems: float, face: str) -> str:
    if width(line, face) <= ems:
        return line
    used = width("…", face)
    for at, character in enumerate(line):
        used += width(character, face)
        if used > ems:
            return f"{line[:at]}…"
    return line


@lru_cache(maxsize=64)
def letters(unit: float, line: str, style: Style, room: int) -> tuple[Surface, Size]:
    """One line at the style's size, and the size of the line itself in the middle of that picture."""
    size = int(style.size * unit)
    image = render(line, style.face, size, WHITE if style.lit else style.colour)
    if image.get_width() > room:  # it was fitted narrow, or hinting has added a few pixels
        image = smoothscale(image, (room, image.get_height()))
    extent = image.get_width(), int(size * line_height(style.face))
    return neon(image, style.colour, (6 + style.size / 5) * unit) if style.lit else image, extent


@lru_cache(maxsize=48)
def figure(unit: float, character: str, style: Style) -> Surface:
    """One character of a counting meter, with a shadow. Digits are all of one width, so that the count stands still."""
    size = int(style.size * unit)
    face, shadow = (render(character, style.face, size, colour) for colour in (style.colour, INK))
    across = round(width("0", style.face) * size) if character.isdigit() else face.get_width()
    image = clear((across, face.get_height()))
    centre_on(image, shadow, (0, max(1, size // 20)))
    centre_on(image, face)
    return image
