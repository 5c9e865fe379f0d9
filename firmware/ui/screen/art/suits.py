"""The four suits. The fonts lack them, so text uses these too."""

from functools import lru_cache

from pygame import Surface

from firmware.ui.screen.palette import Colour
from firmware.ui.screen.pen import Pen, arc, curve, mirrored, path

_STEM = path("50,56 45,84 35,96 65,96 55,84")
_SHAPES = {
    "♠": (mirrored(curve(path("50,2 36,22 4,44 6,78 36,82 50,62"))), _STEM),
    "♥": (mirrored(curve(path("50,28 42,4 6,6 2,44 34,72 50,96"))),),
    "♦": (mirrored(curve(path("50,1 34,28 11,50 11,50 34,72 50,99"))),),
    "♣": (arc((50, 26), 22, 22), arc((26, 59), 22, 22), arc((74, 59), 22, 22), arc((50, 52), 12, 12), _STEM),
}


@lru_cache(maxsize=32)
def suit(sign: str, pixels: float, colour: Colour) -> Surface:
    pen = Pen(pixels / 100, ground=colour)
    for part in _SHAPES[sign]:
        pen.fill(part, colour)
    return pen.picture()
