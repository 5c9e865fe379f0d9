"""The showcase that several scenes stand in: a leather case ringed with bulbs, between two wall signs."""

import math
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from firmware.controller.view import Mood
from firmware.ui.moments import Cheer, win_at
from firmware.ui.screen.art import signs, tokens
from firmware.ui.screen.canvas import Canvas, between
from firmware.ui.screen.layout import centred
from firmware.ui.screen.palette import GLASS, LEATHER, Blend
from firmware.ui.screen.pen import Point
from firmware.ui.screen.sheet import Area, Sheet, area

_SIGN_ROOM = 176
_BULB_PITCH = 46


class Chase(NamedTuple):
    """How darkness runs along a ring of bulbs."""

    steps: int  # each bulb goes out on one of these
    step_seconds: float


MARCHING, CIRCLING = Chase(3, 0.25), Chase(12, 0.07)


def draw(canvas: Canvas, box: Rect | None = None, *, chasing: bool = False, leather: Blend = LEATHER) -> Rect:
    """Draws the case in that box, or on the stage, and returns its window. The bulbs chase for a win and to attract."""
    layout = canvas.layout
    if box is None:
        width = layout.stage.width - (0 if layout.upright else 2 * _SIGN_ROOM)
        box = centred((width, min(layout.stage.height - 4, 640)), layout.stage.center)
        canvas.scenery(flank)
        canvas.result_boxes = [box]
    canvas.scenery(_case, area(box), leather)
    win = win_at(canvas.view, canvas.now)
    is_lively = chasing or canvas.view.mood is Mood.ATTRACT or (win is not None and win.level > Cheer.SMALL)
    bulbs(canvas, box.inflate(-42, -42), MARCHING if is_lively else None)
    return box.inflate(-76, -76)


def bulbs(canvas: Canvas, ring: Rect, chase: Chase | None, zoom: float = 1) -> None:
    """Draws lit bulbs along the sides of a box."""
    canvas.scenery(_bulbs, area(ring), zoom)
    if chase:
        canvas.overlay(_dark_bulbs, area(ring), zoom, canvas.beat(chase.step_seconds) % chase.steps, chase.steps)


def flank(sheet: Sheet, left: str = "beer", right: str = "cocktail") -> None:
    """The wall signs, which an upright screen has no room for."""
    if not sheet.layout.upright:
        stage = sheet.layout.stage
        sheet.put(signs.wall_sign(sheet.unit, left), (stage.left + _SIGN_ROOM // 2 - 2, stage.centery))
        sheet.put(signs.wall_sign(sheet.unit, right), (stage.right - _SIGN_ROOM // 2 + 2, stage.centery))


def _case(sheet: Sheet, case: Area, leather: Blend) -> None:
    sheet.panel(Rect(case), leather, edge=4, radius=26)
    sheet.panel(Rect(case).inflate(-76, -76), GLASS)


def _bulbs(sheet: Sheet, ring: Area, zoom: float) -> None:
    for place in _sockets(Rect(ring), zoom):
        sheet.put(tokens.bulb(sheet.unit * zoom, lit=True), place)


def _dark_bulbs(sheet: Sheet, ring: Area, zoom: float, step: int, steps: int) -> None:
    for place in _sockets(Rect(ring), zoom)[step::steps]:
        sheet.put(tokens.bulb(sheet.unit * zoom, lit=False), place)


def _sockets(box: Rect, zoom: float) -> list[Point]:
    corners = (box.topleft, box.topright, box.bottomright, box.bottomleft, box.topleft)
    places: list[Point] = []
    for start, end in pairwise(corners):
        count = round(math.dist(start, end) / (_BULB_PITCH * zoom))
        places += [between(start, end, at / count) for at in range(count)]
    return places
