"""Finds a font for each character: the two that ship with Moe's, then the system's."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame.font import Font

_BUNDLED = Path(__file__).parent / "fonts"
PLAIN = str(_BUNDLED / "FiraSansCondensed-SemiBold.ttf")
SCRIPT = str(_BUNDLED / "Pacifico-Regular.ttf")

_SYSTEM_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts")
_SYSTEM_FOLDERS_ELSEWHERE = ("/System/Library/Fonts", "/Library/Fonts", "$WINDIR/Fonts")
# Parts of the file names of fonts that cover many scripts, on Linux, macOS and Windows.
_BROAD_FONTS = (
    *("sanscjk", "dejavusans-bold.", "notosans-bold.", "notosanssymbols", "droidsansfallback", "wqy", "freesans"),
    *("arial unicode", "pingfang", "applesdgothic", "segoeuib", "msyh", "malgun", "nirmala", "leelaw", "seguisym"),
)
# Scripts whose letters join or reorder, by the first word of a character's name, with their ISO 15924 codes.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "DEVANAGARI": "Deva", "BENGALI": "Beng",
    "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda",
    "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai", "LAO": "Laoo", "TIBETAN": "Tibt", "MYANMAR": "Mymr",
    "KHMER": "Khmr",
}  # fmt: skip
_UNASSIGNED = "\u0378"
_PROBE_SIZE = 24


def font(file: str, size: int, script: str = "") -> Font:
    if not pygame.font.get_init():
        pygame.font.init()
        _open.cache_clear()  # fonts opened before a pygame.quit() are dead
    return _open(file, size, script)


@lru_cache(maxsize=48)
def _open(file: str, size: int, script: str) -> Font:
    opened = Font(file, size)
    if script:
        try:
            opened.set_script(script)
        except pygame.error:
            return opened  # this build of SDL_ttf cannot shape, so the letters stand apart
    return opened


@lru_cache(maxsize=4096)
def source(character: str, preferred: str) -> tuple[str, str]:
    """The font file and the script code to draw a character with. No file if no font has it."""
    if character.isascii():
        return preferred, ""
    script = unicodedata.name(character, "?").split()[0]
    file = next((file for file in _candidates(preferred, script.lower()) if _has(file, character)), "")
    return file, _SHAPED.get(script, "")


def _candidates(preferred: str, script: str) -> Iterator[str]:
    yield from (preferred, PLAIN)
    for hint in (f"sans{script}-bold.", f"sans{script}-", f"serif{script}-", *_BROAD_FONTS):
        yield from (file for name, file in _system_fonts() if hint in name)


@cache
def _system_fonts() -> list[tuple[str, str]]:
    return sorted(
        (name.lower(), os.path.join(folder, name))
        for root in _SYSTEM_FOLDERS + _SYSTEM_FOLDERS_ELSEWHERE
        for folder, _, names in os.walk(os.path.expandvars(os.path.expanduser(root)))
        for name in names
        if name.lower().endswith((".ttf", ".ttc", ".otf"))
    )


def _has(file: str, character: str) -> bool:
    """Whether a font has a glyph. Neither pygame can say, so it is compared with the sign for a missing one."""
    try:
        probe = font(file, _PROBE_SIZE)
        drawn, missing = (probe.render(f"{text} ", True, "white") for text in (character, _UNASSIGNED))
    except (pygame.error, OSError):
        return False
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA")
