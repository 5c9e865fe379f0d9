"""The fuss over a win: its amount in neon, and a fountain in proportion to it."""

import random
from functools import cache
from typing import NamedTuple

from pygame import Rect

from firmware.text import short_dollars
from firmware.ui.moments import Cheer, cheer
from firmware.ui.screen import layout
from firmware.ui.screen.art import tokens
from firmware.ui.screen.canvas import SHEET, Canvas
from firmware.ui.screen.lettering import Style
from firmware.ui.screen.palette import AMBER, LIME
from firmware.ui.screen.typefaces import SCRIPT

FLIGHT_SECONDS = 1.65
_GRAVITY = 1500
_PIECES = {Cheer.SMALL: 4, Cheer.GOOD: 16, Cheer.BIG: 56}
_PIECES_A_SECOND = 28
_WORDS = {Cheer.SMALL: "Win", Cheer.GOOD: "Winner!", Cheer.BIG: "Big win!"}
_ABOVE_THE_COUNTER = Rect(-400, 0, SHEET.width + 800, layout.COUNTER_TOP)


class _Toss(NamedTuple):
    delay: float
    left: float
    sideways: float
    upward: float


def draw(canvas: Canvas) -> None:
    outcome = canvas.view.outcome
    level = cheer(outcome)
    if outcome is None or not level or canvas.view.page.scene is None:
        return
    for number, toss in enumerate(_tosses(level)):
        flown = FLIGHT_SECONDS * canvas.progress(outcome.at + toss.delay, FLIGHT_SECONDS)
        if 0 < flown < FLIGHT_SECONDS:
            turn = int(number + flown * 14) % tokens.TURNS
            piece = (
                tokens.coin(canvas.unit, turn)
                if outcome.net
                else tokens.confetti(canvas.unit, turn, number % 4)
            )
            height = toss.upward * flown - _GRAVITY * flown * flown / 2
            place = (toss.left + toss.sideways * flown, layout.COUNTER_TOP + 30 - height)
            canvas.put(piece, place, clip=_ABOVE_THE_COUNTER)
    if outcome.net:
        left, *_, right = layout.columns(layout.CAPTION, 6)
        opacity = canvas.progress(outcome.at, 0.15)
        canvas.write(_WORDS[level], left, Style(46, AMBER, face=SCRIPT, lit=True), opacity=opacity)
        canvas.write(f"+{short_dollars(outcome.net)}", right, Style(54, LIME, lit=True), opacity=opacity)


@cache
def _tosses(level: Cheer) -> list[_Toss]:
    """From both ends of the bar, so that the result in the middle stays in sight."""
    spread = random.Random(level).uniform
    return [
        _Toss(
            delay=number / _PIECES_A_SECOND,
            left=SHEET.centerx + side * spread(400, 570),
            sideways=-side * spread(-50, 80 * level),
            upward=spread(600, 700) + spread(70, 170) * level,
        )
        for number, side in zip(range(_PIECES[level]), (-1, 1) * _PIECES[level], strict=False)
    ]
