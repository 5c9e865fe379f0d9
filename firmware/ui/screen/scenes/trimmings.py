"""The wall signs and chasing bulbs that several scenes share."""

from pygame import Rect

from firmware.ui.screen.art import signs, tokens
from firmware.ui.screen.canvas import Canvas
from firmware.ui.screen.layout import STAGE

CHASE_SECONDS = 0.25  # each bulb lights on every third step
_BULB_PITCH = 44


def wall_signs(canvas: Canvas) -> None:
    canvas.put(signs.wall_sign(canvas.unit, "beer"), (STAGE.left + 88, STAGE.centery))
    canvas.put(signs.wall_sign(canvas.unit, "cocktail"), (STAGE.right - 88, STAGE.centery))


def bulbs(canvas: Canvas, box: Rect, chasing: bool) -> None:
    """Round the edge of `box`."""
    corners = (box.topleft, box.topright, box.bottomright, box.bottomleft)
    step = canvas.beat(CHASE_SECONDS) if chasing else 0
    number = 0
    for (left, top), (right, low) in zip(corners, (*corners[1:], corners[0]), strict=True):
        count = round((abs(right - left) + abs(low - top)) / _BULB_PITCH)
        for at in range(count):
            lit = not chasing or (number - step) % 3 != 0
            place = (left + (right - left) * at / count, top + (low - top) * at / count)
            canvas.put(tokens.bulb(canvas.unit, lit), place)
            number += 1
