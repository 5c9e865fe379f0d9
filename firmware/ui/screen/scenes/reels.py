"""The slot machine."""

import math
from functools import lru_cache

from pygame import Rect, Surface

from firmware.controller.scenes import Reels, face_name
from firmware.ui.moments import SPIN_UP, Cheer, cheer, face_at, reel_position
from firmware.ui.screen.art import symbols
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import STAGE, columns
from firmware.ui.screen.paint import blended, pixels
from firmware.ui.screen.palette import AMBER, CRIMSON, GLASS, GOLD, LEATHER
from firmware.ui.screen.pen import Pen, path, rounded
from firmware.ui.screen.scenes import trimmings

_CASE = STAGE.inflate(-388, -4)
_WINDOW = _CASE.inflate(-76, -76)
_PITCH = 172
_SETTLE_SECONDS = 0.28
_CHASE_SECONDS = {Cheer.GOOD: 2.0, Cheer.BIG: 4.0}
_PAPER = ((255, 250, 236),)
_CURVE = tuple((20, 8, 10, alpha) for alpha in (240, 130, 40, 0, 0, 0, 0, 0, 40, 130, 240))


def draw(canvas: Canvas, reels: Reels) -> None:
    outcome = canvas.view.outcome
    level = cheer(outcome)
    trimmings.wall_signs(canvas)
    canvas.panel(_CASE, LEATHER, edge=4, radius=26)
    canvas.panel(_WINDOW, GLASS)
    for reel, drum in enumerate(columns(_WINDOW.inflate(-18, -12), len(reels.faces), gap=7)):
        canvas.panel(drum, _PAPER, _PAPER, radius=2)
        _strip(canvas, reels, reel, drum)
        canvas.put(_shading(canvas.unit, drum.size), (drum.x + drum.w / 2, drum.y + drum.h / 2))
        if level and reels.faces.count(reels.faces[reel]) > 1:
            canvas.put(_winner_frame(canvas.unit, drum.width), drum.center)
    for side, x in ((1, _WINDOW.left + 8), (-1, _WINDOW.right - 8)):
        canvas.put(_pointer(canvas.unit, side), (x, _WINDOW.centery))
    chasing = outcome is not None and canvas.now < outcome.at + _CHASE_SECONDS.get(level, 0)
    trimmings.bulbs(canvas, _CASE.inflate(-42, -42), chasing)


def _strip(canvas: Canvas, reels: Reels, reel: int, drum: Rect) -> None:
    position = reel_position(reels, reel, canvas.seconds)
    speed = 0.0
    if reels.stops:
        run, settled = canvas.during(0, reels.stops[reel]), canvas.during(reels.stops[reel], _SETTLE_SECONDS)
        speed = min(1.0, run / SPIN_UP) if canvas.seconds < reels.stops[reel] else 0.0
        position += 0.2 * math.sin(math.tau * settled) * (1 - settled) ** 2
    picture = symbols.smear if speed > 0.4 else symbols.symbol
    for place in range(math.floor(position) - 2, math.floor(position) + 4):
        name = face_name(face_at(reels, place), reels.style)
        canvas.put(
            picture(canvas.unit, name), (drum.centerx, drum.centery + (position - place) * _PITCH), clip=drum
        )


@lru_cache(maxsize=2)
def _shading(unit: float, size: tuple[int, int]) -> Surface:
    return blended(pixels(unit, size), _CURVE)


@lru_cache(maxsize=2)
def _winner_frame(unit: float, width: int) -> Surface:
    pen = Pen(unit, (width, _PITCH + 24), ground=AMBER)
    outline = rounded(9, 7, width - 18, _PITCH + 10, 16)
    pen.line(outline, 11, CRIMSON)
    pen.line(outline, 6, GOLD)
    return pen.picture()


@lru_cache(maxsize=4)
def _pointer(unit: float, side: int) -> Surface:
    pen = Pen(unit * 0.34)
    pen.fill([(50 + side * x, y) for x, y in path("-36,10 40,50 -36,90")], CRIMSON, outline=7, ink=GOLD)
    return pen.picture()
