"""Dice at rest and in the air."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import Surface, Vector3
from pygame.transform import rotozoom

from firmware.ui.screen.palette import CREAM, INK, IVORY, RUBY, WHITE
from firmware.ui.screen.pen import Pen, Point, arc, rounded

SIDE = 96
TUMBLES = 24  # pictures in one full roll
TILTS = (-12, -5, 6, 13)  # degrees
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_AXES = (Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1))
_LIGHT = Vector3(-0.3, -0.5, 0.8).normalize()


@lru_cache(maxsize=24)
def die(unit: float, face: int, held: bool = False) -> Surface:
    """A die: ivory in play, and red once held."""
    pen = Pen(unit * SIDE / 100)
    pen.fill(rounded(5, 8, 93, 91, 18), (0, 0, 0, 90))
    pen.fill(rounded(3, 2, 91, 92, 17), (110, 6, 22) if held else (186, 168, 138))
    pen.fill(rounded(4.5, 2, 88, 86, 16), *(RUBY if held else IVORY))
    for x, y in _PIPS[face]:
        pen.dot((48.5 + 23.5 * x, 45 + 23.5 * y), 13 if face == 1 else 9, WHITE if held else INK)
    return pen.picture()


@lru_cache(maxsize=48)
def askew(unit: float, face: int, degrees: int) -> Surface:
    return rotozoom(die(unit, face), degrees, 1)


@lru_cache(maxsize=TUMBLES + 2)
def tumbling(unit: float, step: int) -> Surface:
    """A cube part-way through a roll. It is the same roll whatever the die will show."""
    pen = Pen(unit * SIDE / 100, (150, 150))
    axes = [axis.rotate(25, _AXES[0]).rotate(360 * step / TUMBLES, Vector3(0.5, 1, 0.35)) for axis in _AXES]
    sides = [
        (face if sign > 0 else 7 - face, axes[face - 1] * sign, axes[face % 3], axes[(face + 1) % 3])
        for face in (1, 2, 3)
        for sign in (1, -1)
    ]

    def flattened(points: list[Point], normal: Vector3, across: Vector3, down: Vector3) -> list[Point]:
        solid = (normal + across * x + down * y for x, y in points)
        return [(75 + 40 * point.x, 75 + 40 * point.y) for point in solid]

    square: list[Point] = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for _, normal, across, down in sides:
        core = flattened(square, normal * 0.8, across * 0.8, down * 0.8)
        pen.fill(core, (200, 184, 154), outline=9, ink=(200, 184, 154))
    for face, normal, across, down in sides:
        if normal.z > 0.05:
            shade = tuple(int(part * (0.8 + 0.2 * normal.dot(_LIGHT))) for part in CREAM)
            pen.fill(flattened(rounded(-0.88, -0.88, 1.76, 1.76, 0.3), normal, across, down), shade)
            for x, y in _PIPS[face]:
                pen.fill(flattened(arc((0.5 * x, 0.5 * y), 0.19, 0.19)[::3], normal, across, down), INK)
    return pen.picture()


def every_picture(unit: float) -> Iterator[Surface]:
    yield from (tumbling(unit, step) for step in range(TUMBLES))
    for face in _PIPS:
        yield die(unit, face, held=True)
        yield from (askew(unit, face, tilt) for tilt in TILTS)
